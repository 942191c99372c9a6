// A match's last seconds as scenes: over and over, and in slow motion around the final blow.
#pragma once

#include <string_view>
#include <vector>

#include "client/replay/logged_tick.hpp"
#include "shared/record/finale.hpp"

namespace fracas {

class FinalePlayback {
 public:
  FinalePlayback(SharedPack pack, Finale finale);

  // Moves on by that much real time. True if it has begun again.
  bool advance(Duration elapsed);
  // Its outcomes are those of the last `advance`.
  const Scene& scene() const { return scene_; }
  // Who struck the final blow, or else did best. None if nobody was playing.
  PlayerId protagonist() const { return protagonist_; }
  // Else the clock or a script ended the match.
  bool has_blow() const { return victim_ != EntityId::none; }

 private:
  void add_tick(const World& world);
  void cast_roles(const World& world);
  void find_focus();

  SharedPack pack_;
  std::vector<LoggedTick> ticks_;  // one after the other, and never empty
  Outcomes outcomes_;
  Tick climax_;
  PlayerId protagonist_ = PlayerId::none;
  EntityId character_ = EntityId::none;  // the protagonist's
  EntityId victim_ = EntityId::none;
  Point victim_at_;
  Scene scene_;
};

}  // namespace fracas
