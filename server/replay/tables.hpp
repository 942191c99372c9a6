// Figures laid out for people and for scripts. A terminal and a report show the same tables.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/replay/terminal.hpp"
#include "server/stats/pack_comparison.hpp"
#include "shared/base/text_table.hpp"

namespace fracas::replay {

struct Table {
  std::string title;
  std::vector<TableRow> rows;    // the first has the headings
  std::size_t first_figure = 1;  // the columns before it hold names
};

// Such as "100 matches, 98 of them decided, 3:41 long on average."
[[nodiscard]] std::string summary_of(const Statistics& statistics);
// Of the skills, the players, the maps, and who won on each.
[[nodiscard]] std::vector<Table> tables_of(const Statistics& statistics);
[[nodiscard]] Json json_of(const Statistics& statistics);
// In the form that the arguments ask for. `damaged` are the logs that couldn't be read whole.
void print_statistics(const Statistics& statistics, const std::vector<std::string>& damaged,
                      const Arguments& arguments);

[[nodiscard]] Json json_of(std::span<const Change> changes);
void print_changes(std::span<const Change> changes);

}  // namespace fracas::replay
