// Counts one match as its entries go by, whether they come from a log or from a simulation.
#pragma once

#include <map>
#include <optional>

#include "server/stats/statistics.hpp"
#include "server/story/match_outline.hpp"
#include "server/story/use_tracker.hpp"

namespace fracas::replay {

class MatchCounter {
 public:
  explicit MatchCounter(const Pack& pack);

  void take(const logfile::Entry& entry);
  // Of no match if it took no entry.
  [[nodiscard]] Statistics finish() &&;

 private:
  void begin_stretch(const logfile::Entry& entry);
  void count(const StoryEvent& event);
  void count_attack(const StoryEvent& event, const UseTracker::Credit& credit);
  void count_fall(const StoryEvent& defeat);
  void count_wins(const logfile::Entry& entry);
  // Null for one who is no player.
  PlayerFigures* figures_of(const Party& party, std::optional<Controller> controller);

  const Pack& pack_;
  Roster roster_;
  UseTracker uses_;
  MatchOutline outline_;
  std::optional<MapId> map_;
  Tick reached_;
  bool has_counted_wins_ = false;
  std::map<PlayerId, Tick> born_at_;  // `never` where the log doesn't say
  std::vector<AttackFigures> skills_;
  MapFigures match_{.matches = 1};
  Statistics statistics_;
};

}  // namespace fracas::replay
