// Finds the use of a skill that each hit came from. It needs only a log's outcomes, so it works
// under any rules.
#pragma once

#include <map>
#include <optional>

#include "server/story/performance.hpp"
#include "server/story/roster.hpp"
#include "shared/pack/pack.hpp"
#include "shared/sim/world.hpp"

namespace fracas::replay {

class UseTracker {
 public:
  struct Use : StoryEvent {
    bool has_hit = false;
  };

  // What an outcome adds to the figures of the attacker.
  struct Credit {
    const StoryEvent* by = nullptr;  // the use, if it is known; else the outcome itself
    AttackFigures figures;
    bool is_by_weapon = true;  // the hook is none, so a cast is no miss
  };

  explicit UseTracker(const Pack& pack) : pack_(&pack) {}

  // Takes each outcome in turn, and for a hit or a defeat gives the use behind it. That is null if
  // no skill caused it, or if the log lacks the use. It lasts until the next call.
  Use* follow(const StoryEvent& outcome);
  // In place of `follow`. None for an outcome that is no attack, hit or defeat.
  [[nodiscard]] std::optional<Credit> credit(const StoryEvent& outcome);
  // After the outcomes of each entry.
  void end_entry(const logfile::Entry& entry);
  // Or, in a match that is being played, after those of each step and before the first.
  void end_step(const World& world);

 private:
  void forget_landed(const auto& entities);

  const Pack* pack_;
  // Ids are given out in rising order, and each new entity is reported or is part of a shot. So the
  // ids of a shot's projectiles follow from the outcomes before it. None before the first keyframe.
  EntityId next_entity_ = EntityId::none;
  std::map<EntityId, Use> shots_;  // by their first projectile
  Use instant_;                    // the latest that isn't a shot
  Use* striking_ = nullptr;        // hits directly follow their use, or their projectile's impact
};

}  // namespace fracas::replay
