// The numbers behind the report of one match, gathered in one pass and in memory that doesn't grow
// with a match's length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/stats/statistics.hpp"
#include "shared/record/match_log.hpp"
#include "shared/sim/world.hpp"

namespace fracas::replay {

inline constexpr std::size_t max_tallied_players = 8192;
inline constexpr std::size_t max_tallied_chat = 2000;
inline constexpr std::int32_t score_samples = 300;

// How often something happened in each square of a grid.
class HeatMap {
 public:
  explicit HeatMap(Box area);

  // What lies outside counts for the nearest square.
  void add(Vec position);

  Box area() const { return area_; }
  Fixed side() const { return side_; }
  std::size_t columns() const { return columns_; }
  const std::vector<std::uint64_t>& counts() const { return counts_; }  // row by row

 private:
  Box area_;
  Fixed side_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<std::uint64_t> counts_;
};

struct PlayerTally {
  struct Sample {
    Tick tick;
    std::int32_t score = 0;
  };

  std::string name;
  logfile::PlayerRow latest;
  Tick first_seen;
  Tick last_seen;
  std::vector<Sample> scores;
};

struct Tally {
  struct ChatLine {
    Tick tick;
    std::string name;
    std::string text;
  };

  MapId map{};
  std::vector<PlayerTally> players;  // best first
  // Where the view scrolls, these are of places in the view.
  HeatMap movement;
  HeatMap player_defeats;
  HeatMap monster_defeats;
  Statistics statistics;
  std::vector<ChatLine> chat;
  std::optional<Outcome> end;
  std::vector<std::string> notes;  // on flaws, other rules and what was left out
};

[[nodiscard]] Result<Tally> tally_of(const MatchLog& log);

}  // namespace fracas::replay
