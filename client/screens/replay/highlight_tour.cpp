#include "client/screens/replay/highlight_tour.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "shared/base/plural.hpp"

namespace fracas::screens {

const Highlight* HighlightTour::step(int direction, Tick tick) {
  if (highlights_.empty()) return nullptr;
  std::ptrdiff_t place = 0;
  if (shows_current(tick)) {
    place = current_ - highlights_.data() + direction;
  } else {
    const auto coming = std::ranges::upper_bound(
        highlights_, tick, {}, [](const Highlight& highlight) { return highlight.ticks.first; });
    place = coming - highlights_.begin() + std::min(direction, 0);
  }
  const std::ptrdiff_t count = std::ssize(highlights_);
  return current_ = &highlights_[static_cast<std::size_t>((place + count) % count)];
}

std::string HighlightTour::caption(Tick tick) const {
  if (!is_known_) return "Looking for highlights";
  const std::size_t count = highlights_.size();
  if (count == 0) return "No highlights";
  if (!shows_current(tick)) return counted(count, "highlight");
  return fmt::format("{} of {}: {}", current_ - highlights_.data() + 1, count, describe(*current_));
}

bool HighlightTour::shows_current(Tick tick) const {
  if (!current_) return false;
  const auto [first, last] = clip_of(*current_, log_);
  return first <= tick && tick <= last;
}

}  // namespace fracas::screens
