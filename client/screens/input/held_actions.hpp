// Which actions are on, from presses that may come and go between two looks.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "client/screens/input/bindings.hpp"
#include "shared/base/time.hpp"
#include "shared/sim/event.hpp"

namespace fracas::screens {

// Each press shows for at least a tick, and so does the gap before the next, however the frames
// fall.
class HeldActions {
 public:
  void press(Control control, Action action);
  void release(Control control);
  void release_all();

  void advance(Instant now);
  bool operator[](Action action) const { return latches_[index_of(action)].on; }
  // Of two opposite ones, the later wins.
  [[nodiscard]] Direction direction() const;

 private:
  struct Latch {
    bool on = false;
    int presses_waiting = 0;
    Instant changed_at;
    int order = 0;  // of its last press, among all
  };

  int axis(Action negative, Action positive) const;

  std::vector<std::pair<Control, Action>> held_;
  std::array<Latch, all_actions.size()> latches_{};
  int presses_ = 0;
};

}  // namespace fracas::screens
