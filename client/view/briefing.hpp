// The mode's goal and its keys, shown before play starts and never over one's own character.
#pragma once

#include <optional>

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// Where notices across the middle begin, in units of the interface.
inline constexpr float notices_top = 124;

class Briefing {
 public:
  // Whoever comes into a running match has missed it, and gets it for a few seconds then.
  void update(Painter& painter, const FrameContext& frame, Duration elapsed);
  // Returns where notices that would begin at `top` may begin now.
  float draw(Painter& painter, const FrameContext& frame, float top) const;

  // Nothing while it is hidden.
  const std::optional<sf::FloatRect>& area() const { return area_; }

 private:
  Duration owed_ = std::chrono::seconds{7};
  float opacity_ = 0;
  std::size_t place_ = 0;
  std::optional<sf::FloatRect> area_;
};

}  // namespace fracas::view
