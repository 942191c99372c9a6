// What a script has decided about one world so far, and that world as it would then be.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/sim/world.hpp"

namespace fracas::lua {

class Ruling {
 public:
  explicit Ruling(const Pack& pack) : pack_(pack) {}

  // Forgets all before. The world must last until the next call.
  void begin(const World& world);
  // False if there are too many for one tick.
  [[nodiscard]] bool add(Event decision);

  const Pack& pack() const { return pack_; }
  const Map& map() const { return pack_[world_->match.map]; }
  // References into it last until the next `add`.
  const World& world() const { return *world_; }
  std::vector<Event>& decisions() { return decisions_; }
  std::size_t most_decisions() const { return most_decisions_; }
  Random& random() { return random_; }

 private:
  const Pack& pack_;
  const World* world_ = nullptr;
  World copy_;  // only made once something is decided, which in most ticks nothing is
  std::vector<Event> decisions_;
  std::size_t most_decisions_ = 0;
  Random random_;
};

}  // namespace fracas::lua
