#include "client/view/auras.hpp"

namespace fracas::view {
namespace {

float size_on_screen(const FrameContext& frame, const AnimatedEntity& entity) {
  const Point body = size_of(frame.pack[entity.state->kind].hitbox.bounds());
  return frame.viewport.to_screen(std::max(body.x, body.y));
}

// A glow with motes in it, which rise if `lift` is positive and else sink.
void draw_aura(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity,
               sf::Color colour, float lift) {
  constexpr int motes = 5;
  const Spot centre = frame.viewport.to_screen(entity.at);
  const float size = size_on_screen(frame, entity);
  painter.symbol(Symbol::glow, centre, size * (2.6F + 0.2F * swing(frame.now, 30)),
                 faded(colour, 0.75F));
  for (int mote = 0; mote < motes; ++mote) {
    const auto age = static_cast<float>(std::fmod(frame.now / 40 + mote * 0.4, 1));
    const Spot offset{static_cast<float>(mote - 2) * 0.33F, lift * (0.5F - 1.5F * age)};
    painter.symbol(Symbol::spark, centre + offset * size, size * 0.5F * swing(age, 2),
                   legible(colour));
  }
}

void draw_speed_lines(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity) {
  const Spot centre = frame.viewport.to_screen(entity.at);
  const float size = size_on_screen(frame, entity);
  const Spot way = spot_of(point_of(entity.state->velocity) * frame.viewport.scale);
  for (const float lane : {-0.35F, 0.F, 0.35F}) {
    const Spot head = centre + Spot(0, lane * size);
    const float ticks = 9 + 2 * swing(frame.now + lane * 20, 11);
    painter.symbol(Symbol::streak, corners_along(head - way * ticks, head, size / 3),
                   palette::gold);
  }
}

}  // namespace

void draw_wake(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity) {
  const EntityState& state = *entity.state;
  if (frame.pack[state.kind].role == Role::projectile) return;
  if (state.is(EntityFlags::hasted)) {
    draw_aura(painter, frame, entity, faded(palette::gold, 0.6F), 1);
    draw_speed_lines(painter, frame, entity);
  }
  if (state.is(EntityFlags::slowed)) draw_aura(painter, frame, entity, palette::slow, -1);
  if (state.is(EntityFlags::empowered)) draw_aura(painter, frame, entity, palette::harm, 1);
}

void draw_bubble(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity) {
  if (!is_shielded(frame.pack, entity, frame.scene.tick)) return;
  const Spot centre = frame.viewport.to_screen(entity.at);
  const float size = size_on_screen(frame, entity) * (1.9F + 0.06F * swing(frame.now, 40));
  painter.symbol(Symbol::disc, centre, size, faded(palette::heal, 0.16F));
  painter.symbol(Symbol::ring, centre, size, palette::heal);
}

}  // namespace fracas::view
