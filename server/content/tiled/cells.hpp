// The cells of a tile layer, in each encoding and compression that Tiled writes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas::tiled {

struct Format {
  std::string encoding;
  std::string compression;
};

// Fails unless there are exactly `count`, and never unpacks more.
[[nodiscard]] Result<std::vector<std::uint32_t>> decode_cells(std::string_view text,
                                                              const Format& format,
                                                              std::size_t count);

}  // namespace fracas::tiled
