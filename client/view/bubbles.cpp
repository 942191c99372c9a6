#include "client/view/bubbles.hpp"

#include "client/view/entities.hpp"
#include "client/view/figure.hpp"

namespace fracas::view {
namespace {

// It pops up past its size, and at last shrinks away.
float growth_at(double age) {
  const float overshoot = 0.25F * swing(16 * ramp(age, 0, 16), 32);
  return (eased(ramp(age, 0, 8)) + overshoot) * ramp(age, Bubble::lifetime, Bubble::lifetime - 8);
}

void draw_emote(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity,
                const Bubble& bubble) {
  constexpr float room_for_tags = 27;
  const float full_size = (62 - 20 * frame.crowding) * frame.unit;
  const float size = full_size * growth_at(bubble.age);
  Spot point = frame.viewport.to_screen(entity.at - Point{0, stature_of(frame, *entity.state)});
  point.y = std::max(point.y - room_for_tags * frame.unit, frame.viewport.stage.top + full_size);
  for (const Emote picture : {Emote::none, bubble.emote}) {
    Cutout cutout = cutout_of(picture, point - Spot(0, size * 0.46F), size);
    if (picture != Emote::none) cutout.placement.radians = 0.12 * swing(bubble.age, 50);
    draw_sprite(painter, *cutout.sheet, cutout.placement);
  }
}

}  // namespace

void draw_emotes(Painter& painter, const FrameContext& frame) {
  const std::vector<Bubble>& bubbles = frame.scene.bubbles;
  for (const AnimatedEntity& entity : frame.animator.entities()) {
    if (entity.state->kind != frame.pack.player_kind || !frame.viewport.shows(entity.at, 0))
      continue;
    const auto bubble = std::ranges::find(bubbles, entity.state->player, &Bubble::player);
    if (bubble != bubbles.end()) draw_emote(painter, frame, entity, *bubble);
  }
}

}  // namespace fracas::view
