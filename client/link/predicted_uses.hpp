// A player's own attacks, which were shown as soon as they were made, and must not show again when
// the server reports them.
#pragma once

#include <vector>

#include "shared/base/ids.hpp"
#include "shared/wire/room_tick.hpp"

namespace fracas {

class PredictedUses {
 public:
  // False if it has that room tick's use already.
  [[nodiscard]] bool add(RoomTick room_tick, SkillId skill);
  // Whether a use that the server reports was one of these, which it then forgets.
  [[nodiscard]] bool confirm(RoomTick room_tick, SkillId skill);

 private:
  struct Use {
    RoomTick room_tick;
    SkillId skill = SkillId::none;
  };

  std::vector<Use> uses_;
};

}  // namespace fracas
