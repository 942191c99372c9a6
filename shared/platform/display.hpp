// SFML aborts on a display that it can't use, so the game asks first.
#pragma once

#include "shared/base/result.hpp"

namespace fracas::screens {

[[nodiscard]] Result<> check_display();

}  // namespace fracas::screens
