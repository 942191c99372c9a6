// Starts the effects of one frame, toned down in a crowd. It needs no display.
#pragma once

#include <string>

#include "client/view/effects.hpp"
#include "shared/sim/random.hpp"

namespace fracas::view {

// Particles thrown from one point. Lengths are for a pack of the usual grain.
struct Spray {
  Symbol symbol = Symbol::disc;
  int count = 1;
  double speed = 0;
  double size = 0;
  double life = 0;
  double gravity = 0;
  double direction = 0;
  double spread = full_circle;
};

inline const sf::Color dust{0xff, 0xfa, 0xee, 0xb4};

class Emitter {
 public:
  Emitter(const FrameContext& frame, Effects& effects, Random& random)
      : frame_(frame), effects_(effects), random_(random) {}

  // Starts the effects for the frame's outcomes and footfalls that are in sight. Returns how hard
  // they jolt the camera.
  [[nodiscard]] double emit_all();

  // ---- For a `Reaction` ----

  const FrameContext& frame() const { return frame_; }
  bool is_full() const { return effects_.count() >= max_effects; }
  double between(double low, double high);
  void add(const Effect& effect, double life) { effects_.add(effect, life); }
  void spray(Point at, sf::Color colour, const Spray& how);
  void ripple(Point at, sf::Color colour, double size, double life);
  void flare(Point at, sf::Color colour, double size, double life);
  void caption(Point at, std::string text, float size, sf::Color colour);
  void damage(Point at, const Outcome& hit, float size, sf::Color colour);
  // The skill's own sheet over an area, or a ring where it has none.
  void flash(SkillId skill, Point at, Point size, EntityId follows = EntityId::none);
  void shake(double force) { jolt_ = std::max(jolt_, force); }

 private:
  void answer(const Outcome& outcome);
  void answer(const Footfall& footfall);

  const FrameContext& frame_;
  Effects& effects_;
  Random& random_;
  double jolt_ = 0;
  float presence_ = 1;  // how much is made of what is being answered
};

}  // namespace fracas::view
