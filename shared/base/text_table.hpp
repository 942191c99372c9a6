// Rows of text, laid out in columns for a terminal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace fracas {

using TableRow = std::vector<std::string>;

// A line for each row. The columns from `first_figure` on are flush right.
[[nodiscard]] std::string aligned(const std::vector<TableRow>& rows,
                                  std::size_t first_figure = SIZE_MAX);

}  // namespace fracas
