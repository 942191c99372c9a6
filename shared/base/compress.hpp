// zstd, with a limit on what may come out.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"

namespace fracas {

[[nodiscard]] std::string compress(std::string_view bytes, int level);

// Refuses a frame that holds more than `limit` bytes before it allocates any.
[[nodiscard]] Result<std::string> decompress(std::string_view frame, std::size_t limit);

}  // namespace fracas
