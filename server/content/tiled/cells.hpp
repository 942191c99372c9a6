// The cells of a tile layer, in each encoding and compression that Tiled writes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas::tiled {

// Fails unless there are exactly `count`, and never unpacks more.
[[nodiscard]] Result<std::vector<std::uint32_t>> decode_cells(std::string_view text,
                                                              std::string_view encoding,
                                                              std::string_view compression,
                                                              std::size_t count);

}  // namespace fracas::tiled
