// What SFML leaves out of the window system.
#pragma once

#include "shared/base/result.hpp"

namespace fracas::screens {

// SFML aborts on a display that it can't use, so the game asks first.
[[nodiscard]] Result<> check_display();

// Starts the screen saver's time-out afresh, as a key would. It holds nothing that a crash could
// leave behind.
void postpone_screen_saver();

}  // namespace fracas::screens
