// Interpolation: the last few snapshots as entity states, and any moment between them.
#pragma once

#include <deque>
#include <vector>

#include "client/scene/scene.hpp"
#include "shared/wire/snapshot_reader.hpp"

namespace fracas {

class InterpolationBuffer {
 public:
  void add(const Snapshot& snapshot, const Pack& pack);

  // The nearest moment to `room_tick` that the snapshots cover. There must be one.
  double covered(double room_tick) const;

  // Appends the entities of a covered moment, and gives where the view had scrolled to by then.
  double draw(double room_tick, std::vector<EntityState>& entities) const;

 private:
  struct Sample {
    double room_tick = 0;
    double view_top = 0;
    std::vector<EntityState> entities;  // in order of id
  };

  std::deque<Sample> samples_;
};

}  // namespace fracas
