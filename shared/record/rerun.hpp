// A walk through a log that re-simulates it wherever that gives the recorded match.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/record/match_log.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// A copy goes on by itself.
class Rerun {
 public:
  Rerun(SharedPack pack, logfile::Cursor cursor)
      : pack_(std::move(pack)), cursor_(std::move(cursor)) {}

  // False at the cursor's end, after which there is no entry.
  [[nodiscard]] bool advance();

  const logfile::Cursor& cursor() const { return cursor_; }
  const logfile::Entry& entry() const { return cursor_.entry(); }

  // Null under other rules, and from a wrong hash until the next keyframe.
  const World* world() const { return world_ ? &*world_ : nullptr; }
  // Why it is null.
  const std::string& obstacle() const { return obstacle_; }

  // The exact view of this tick if there is a world; else the latest that was recorded.
  logfile::View view() const;

 private:
  void load_keyframe();
  void give_up(std::string obstacle);

  SharedPack pack_;
  logfile::Cursor cursor_;
  std::optional<World> world_;
  std::string obstacle_;
  std::vector<Event> events_;
};

// At `tick`, or at the next that the log can give.
[[nodiscard]] Result<Rerun> rerun_to(const MatchLog& log, Tick tick);

// "it was recorded under rules version 3, and this release has version 4"
[[nodiscard]] std::string describe_other_rules(std::uint32_t version);

}  // namespace fracas
