#include "shared/base/text_table.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace fracas {
namespace {

std::size_t width_on_screen(const std::string& cell) {
  // fmt pads by the columns that a text takes, which is two for each Chinese character.
  const std::size_t room = cell.size() * 2;
  return room - (fmt::formatted_size("{:{}}", cell, room + 1) - cell.size() - 1);
}

}  // namespace

std::string aligned(const std::vector<TableRow>& rows, std::size_t first_figure) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], width_on_screen(row[i]));
    }
  }
  std::string text;
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_on_screen(row[i]), ' ');
      const bool is_last = i + 1 == row.size();
      if (i >= first_figure) text += padding;
      text += row[i];
      if (i < first_figure && !is_last) text += padding;
      text += is_last ? "\n" : "  ";
    }
  }
  return text;
}

}  // namespace fracas
