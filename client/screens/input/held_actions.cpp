#include "client/screens/input/held_actions.hpp"

#include <algorithm>

namespace fracas::screens {
namespace {

constexpr Duration shortest_state = std::chrono::ceil<Duration>(Ticks{1});
// Enough for a double jump within one slow frame, and too few to feel like a delay.
constexpr int most_presses_waiting = 2;

}  // namespace

void HeldActions::press(Control control, Action action) {
  held_.emplace_back(control, action);
  Latch& latch = latches_[index_of(action)];
  // Another press must not interrupt a state.
  if (!is_state(action) || !latch.on) {
    latch.presses_waiting = std::min(latch.presses_waiting + 1, most_presses_waiting);
  }
  latch.order = ++presses_;
}

void HeldActions::release(Control control) {
  std::erase_if(held_, [&](const auto& held) { return held.first == control; });
}

void HeldActions::release_all() { held_.clear(); }

void HeldActions::advance(Instant now) {
  for (const ActionWords& words : all_actions) {
    Latch& latch = latches_[index_of(words.action)];
    const bool held =
        std::ranges::count(held_, words.action, &decltype(held_)::value_type::second) > 0;
    const bool flips = latch.presses_waiting > 0 || (latch.on && !held);
    if (!flips || now < latch.changed_at + shortest_state) continue;
    latch.on = !latch.on;
    latch.changed_at = now;
    if (latch.on) --latch.presses_waiting;
  }
}

Direction HeldActions::direction() const {
  return {axis(Action::left, Action::right), axis(Action::up, Action::down)};
}

int HeldActions::axis(Action negative, Action positive) const {
  const auto order = [&](Action action) {
    return (*this)[action] ? latches_[index_of(action)].order : 0;
  };
  if (order(negative) == order(positive)) return 0;
  return order(negative) > order(positive) ? -1 : 1;
}

}  // namespace fracas::screens
