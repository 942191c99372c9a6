// The short-lived things that answer an action. Each is a function of its age alone, so it looks
// the same at any frame rate and at any speed of a replay.
#pragma once

#include <variant>
#include <vector>

#include "client/view/captions.hpp"
#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// Past this, no more start until some have ended.
inline constexpr std::size_t max_effects = 2048;

// Lengths are pixels of the world, and times are ticks.

// Drag slows it, while gravity pulls.
struct Particle {
  Symbol symbol = Symbol::disc;
  Point at;
  Point velocity;
  double gravity = 0;
  double first_size = 0;
  double last_size = 0;
  sf::Color colour;
  Blend blend = Blend::paint;
};

// A skill's sheet, played once. It stays with `follows` while that is in the scene.
struct Flash {
  SkillId skill = SkillId::none;
  Point at;
  Point size;  // a negative width mirrors
  EntityId follows = EntityId::none;
  float opacity = 1;
};

struct Ray {
  Point from;
  Point to;
  double width = 0;
  sf::Color colour;
};

// What was defeated or collected, tumbling or floating away.
struct Remnant {
  KindId kind = KindId::none;
  Point at;
  Point velocity;
  double gravity = 0;
  double spin = 0;
  sf::Color tint;
  PlayerId player = PlayerId::none;
};

using Effect = std::variant<Remnant, Flash, Ray, Particle>;

class Effects {
 public:
  // Drops those that have ended. New ones start at this time.
  void advance(double now);
  void add(const Effect& effect, double life);
  void draw(Painter& painter, const FrameContext& frame) const;
  // Apart, so that they can go over all else.
  Captions& captions() { return captions_; }

  std::size_t count() const { return running_.size(); }

 private:
  struct Running {
    Effect effect;
    double born = 0;
    double life = 0;
  };

  std::vector<Running> running_;
  Captions captions_;
  double now_ = 0;
};

}  // namespace fracas::view
