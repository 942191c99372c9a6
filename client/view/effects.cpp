#include "client/view/effects.hpp"

#include "client/view/entities.hpp"

namespace fracas::view {
namespace {

struct Age {
  double ticks = 0;
  float share = 0;  // of its life
};

Point fallen(double gravity, Age age) { return {0, gravity * age.ticks * age.ticks / 2}; }

void draw_effect(Painter& painter, const FrameContext& frame, const Particle& particle, Age age) {
  constexpr double drag_ticks = 10;
  const double travel = drag_ticks * (1 - std::exp(-age.ticks / drag_ticks));
  const Point at = particle.at + particle.velocity * travel + fallen(particle.gravity, age);
  const float growth = particle.last_size > particle.first_size ? eased(age.share) : age.share;
  const double size = std::lerp(particle.first_size, particle.last_size, double{growth});
  painter.symbol(particle.symbol, frame.viewport.to_screen(at), frame.viewport.to_screen(size),
                 faded(particle.colour, 1 - age.share * age.share), particle.blend);
}

void draw_effect(Painter& painter, const FrameContext& frame, const Flash& flash, Age age) {
  const Sheet& sheet = frame.art[flash.skill].flash;
  const AnimatedEntity* entity = frame.animator.find(flash.follows);
  const Point scale{flash.size.x / sheet.frame_size.x, flash.size.y / sheet.frame_size.y};
  draw_sprite(painter, sheet,
              {.centre = frame.viewport.to_screen(entity ? entity->at : flash.at),
               .scale = spot_of(scale * frame.viewport.scale),
               .frame = sheet.idle.frame_at(age.ticks),
               .tint = frame.art[flash.skill].colour,
               .opacity = flash.opacity});
}

void draw_effect(Painter& painter, const FrameContext& frame, const Ray& ray, Age age) {
  const Spot from = frame.viewport.to_screen(ray.from);
  const Spot to = frame.viewport.to_screen(ray.to);
  const float left = 1 - age.share;
  const float width = frame.viewport.to_screen(ray.width) * left;
  painter.symbol(Symbol::ray, corners_along(from, to, width * 5), faded(ray.colour, left * 0.8F));
  painter.symbol(Symbol::ray, corners_along(from, to, width * 1.8F), sf::Color::White);
  for (const Spot end : {from, to}) {
    painter.symbol(Symbol::glow, end, width * 7, ray.colour);
    painter.symbol(Symbol::spark, end, width * 5, sf::Color::White);
  }
}

void draw_effect(Painter& painter, const FrameContext& frame, const Remnant& remnant, Age age) {
  const Sheet& sheet = frame.art[remnant.kind].sprite;
  const Point at = remnant.at + remnant.velocity * age.ticks + fallen(remnant.gravity, age);
  const float scale = frame.viewport.to_screen(1 - 0.4 * age.share);
  draw_body(painter, frame, remnant.kind,
            {.centre = frame.viewport.to_screen(at),
             .scale = {scale, scale},
             .radians = remnant.spin * age.ticks,
             .frame = (sheet.hurt.empty() ? sheet.idle : sheet.hurt).frame_number(0),
             .tint = remnant.tint,
             .opacity = 0.85F * (1 - age.share * age.share)},
            remnant.player);
}

}  // namespace

void Effects::advance(double now) {
  now_ = now;
  captions_.advance(now);
  std::erase_if(running_, [&](const Running& each) { return now - each.born >= each.life; });
}

void Effects::add(const Effect& effect, double life) {
  if (running_.size() < max_effects) running_.push_back({effect, now_, life});
}

void Effects::draw(Painter& painter, const FrameContext& frame) const {
  for (const Running& each : running_) {
    const double ticks = now_ - each.born;
    const Age age{ticks, ramp(ticks, 0, each.life)};
    std::visit([&](const auto& effect) { draw_effect(painter, frame, effect, age); }, each.effect);
  }
}

}  // namespace fracas::view
