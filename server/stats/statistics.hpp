// The figures of one match or of many: sums, from which the rates and means follow.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "server/bots/bots.hpp"
#include "server/story/performance.hpp"

namespace fracas::replay {

// Past this many names, memory would grow with the number of logs.
inline constexpr std::size_t max_counted_players = 65'536;

// Of those that went from a spawn to a defeat.
struct Lives {
  std::int64_t count = 0;
  std::int64_t ticks = 0;

  Lives& operator+=(const Lives& other);
};

struct PlayerFigures {
  std::int64_t matches = 0;
  std::int64_t wins = 0;
  AttackFigures attacks;
  std::int64_t damage_taken = 0;
  std::int64_t falls = 0;
  std::int64_t items = 0;
  Lives lives;

  PlayerFigures& operator+=(const PlayerFigures& other);
};

struct MapFigures {
  std::int64_t matches = 0;
  std::int64_t decided = 0;
  std::int64_t decided_early = 0;  // before the pack's time limit
  std::map<Team, std::int64_t> wins_by_team;
  std::map<BotLevel, std::int64_t> wins_by_level;  // only of simulated matches of several levels
  std::int64_t ticks = 0;
  AttackFigures attacks;  // of players
  Lives lives;

  MapFigures& operator+=(const MapFigures& other);
};

// Two packs may each have a skill or a map of one name.
struct NameInPack {
  std::string pack;
  std::string name;

  auto operator<=>(const NameInPack&) const = default;
};

struct PlayerName {
  std::string name;
  Controller controller = Controller::person;

  auto operator<=>(const PlayerName&) const = default;
};

struct Statistics {
  std::map<NameInPack, AttackFigures> skills;
  std::map<PlayerName, PlayerFigures> players;
  std::map<NameInPack, MapFigures> maps;
  std::set<std::string> notes;  // on what the logs lack, and what was left out

  Statistics& operator+=(const Statistics& other);
  MapFigures total() const;
  // Adds one who is new. Null past the limit.
  PlayerFigures* player(const PlayerName& name);
};

}  // namespace fracas::replay
