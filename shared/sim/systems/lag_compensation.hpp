// Lag compensation: the targets of an attack, where its player saw them.
#pragma once

#include <optional>

#include "shared/sim/systems/step_state.hpp"

namespace fracas {

class LagCompensation {
 public:
  // Looks no further back than the history goes.
  LagCompensation(const Step& step, Ticks rewind);

  // Calls `visit(foe, position)` for each foe of the attacker that may have stood in `area`.
  template <typename Visitor>
  void for_each_foe(const Entity& attacker, Box area, Visitor visit) const {
    for_each_near(step_, grown(area, strayed_), [&](Entity& target, std::size_t) {
      if (!is_foe(step_.pack, attacker, target)) return;
      if (const std::optional<Vec> position = position_of(target)) visit(target, *position);
    });
  }

 private:
  // None for what has spawned or respawned since: the attacker never saw that life.
  std::optional<Vec> position_of(const Entity& target) const;

  const Step& step_;
  const Trace* trace_ = nullptr;  // null for the present
  Tick seen_;
  Fixed strayed_;  // how far anything can have moved since
};

}  // namespace fracas
