#include "server/stats/statistics.hpp"

#include <fmt/core.h>

namespace fracas::replay {

Lives& Lives::operator+=(const Lives& other) {
  count += other.count;
  ticks += other.ticks;
  return *this;
}

PlayerFigures& PlayerFigures::operator+=(const PlayerFigures& other) {
  matches += other.matches;
  wins += other.wins;
  attacks += other.attacks;
  damage_taken += other.damage_taken;
  falls += other.falls;
  items += other.items;
  lives += other.lives;
  return *this;
}

MapFigures& MapFigures::operator+=(const MapFigures& other) {
  matches += other.matches;
  decided += other.decided;
  decided_early += other.decided_early;
  for (const auto& [team, wins] : other.wins_by_team) wins_by_team[team] += wins;
  for (const auto& [level, wins] : other.wins_by_level) wins_by_level[level] += wins;
  ticks += other.ticks;
  attacks += other.attacks;
  lives += other.lives;
  return *this;
}

Statistics& Statistics::operator+=(const Statistics& other) {
  for (const auto& [name, figures] : other.skills) skills[name] += figures;
  for (const auto& [name, figures] : other.maps) maps[name] += figures;
  for (const auto& [name, figures] : other.players) {
    if (PlayerFigures* own = player(name)) *own += figures;
  }
  notes.insert(other.notes.begin(), other.notes.end());
  return *this;
}

MapFigures Statistics::total() const {
  MapFigures sum;
  for (const auto& [name, figures] : maps) sum += figures;
  return sum;
}

PlayerFigures* Statistics::player(const PlayerName& name) {
  if (players.size() < max_counted_players || players.contains(name)) return &players[name];
  notes.insert(fmt::format("Only the first {} players are listed; `export` has them all.",
                           max_counted_players));
  return nullptr;
}

}  // namespace fracas::replay
