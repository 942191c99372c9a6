#include "server/room/tally.hpp"

#include <algorithm>
#include <map>

namespace fracas {

void add_match(Tally& tally, std::span<const Finisher> finishers) {
  if (finishers.empty()) return;
  ++tally.matches;
  std::map<Digest, Tally::Line> lines;
  for (Tally::Line& line : std::exchange(tally.lines, {})) {
    if (tally.matches - line.last_match < matches_in_tally_memory)
      lines[line.identity] = std::move(line);
  }
  for (const Finisher& finisher : finishers) {
    Tally::Line& line = lines[finisher.identity];
    const std::int32_t gained = finisher.left ? 0 : 1 + finisher.beaten;
    line = {finisher.identity,
            finisher.name,
            std::min(line.points + gained, largest_count),
            line.wins + (finisher.won ? 1 : 0),
            tally.matches,
            gained};
  }
  for (auto& [identity, line] : lines) tally.lines.push_back(std::move(line));
  std::ranges::stable_sort(tally.lines, std::greater{}, [](const Tally::Line& line) {
    return std::pair{line.points, line.wins};
  });
  tally.lines.resize(std::min(tally.lines.size(), max_tally_lines));
}

}  // namespace fracas
