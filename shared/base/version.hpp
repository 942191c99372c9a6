// The release that this build is.
#pragma once

#include <string_view>

namespace fracas {

[[nodiscard]] std::string_view release_version();

}  // namespace fracas
