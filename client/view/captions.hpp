// The numbers that rise from a hit or a prize. None is printed over another.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

inline constexpr std::size_t max_captions = 64;

struct Caption {
  std::string text;
  Point at;
  float size = 0;  // in units of the interface. A larger one goes before a smaller
  sf::Color colour;
  // Quick hits on one entity that look alike, such as a scatter's, add up to one number.
  EntityId hurt = EntityId::none;
  std::int64_t damage = 0;
  double born = 0;
};

class Captions {
 public:
  // Drops those that have ended.
  void advance(double now);
  // Beside those that are in its way. With no room there, it replaces them or is left out.
  void add(const FrameContext& frame, Caption caption);
  void add_damage(const FrameContext& frame, Caption caption);
  void draw(Painter& painter, const FrameContext& frame) const;

  std::span<const Caption> shown() const { return shown_; }

 private:
  std::vector<Caption> shown_;
};

// All of the screen that it passes over.
[[nodiscard]] sf::FloatRect path_of(const FrameContext& frame, const Caption& caption);

}  // namespace fracas::view
