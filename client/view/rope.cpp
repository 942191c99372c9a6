#include "client/view/rope.hpp"

#include "shared/sim/queries.hpp"

namespace fracas::view {
namespace {

const sf::Color steel{0xdd, 0xe3, 0xf0};

// A shank with two flukes that curve back from its tip.
void draw_grapnel(Painter& painter, Spot tip, Spot ahead, float width, sf::Color colour) {
  const Spot aside{-ahead.y, ahead.x};
  const auto stroke = [&](Spot from, Spot to) {
    painter.line(from, to, width, colour);
    for (const Spot end : {from, to}) painter.symbol(Symbol::disc, end, width, colour);
  };
  stroke(tip - ahead * 13.F, tip + ahead * 2.F);
  for (const float side : {-1.F, 1.F}) {
    const Spot bend = tip - ahead * 1.5F + aside * (5.5F * side);
    stroke(tip + ahead, bend);
    stroke(bend, tip - ahead * 7.F + aside * (7 * side));
  }
}

}  // namespace

void draw_rope(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity) {
  if (entity.rope.reach == 0) return;
  const SkillId hook = frame.pack[entity.state->kind].hook;
  if (hook == SkillId::none) return;
  const Point way = (entity.rope.end - entity.at) * entity.rope.reach;
  if (!frame.viewport.shows(entity.at, length_of(way))) return;
  const Spot hand = frame.viewport.to_screen(entity.at);
  const Spot tip = frame.viewport.to_screen(entity.at + way);
  const float grain = frame.viewport.to_screen(frame.art.grain);
  const Spot ahead = spot_of(heading(radians_of(way))) * grain;
  painter.symbol(Symbol::ray, corners_along(hand, tip, 8 * grain), palette::ink);
  painter.symbol(Symbol::ray, corners_along(hand, tip, 7 * grain), palette::ink);
  painter.symbol(Symbol::ray, corners_along(hand, tip, 4 * grain), frame.art[hook].colour);
  draw_grapnel(painter, tip, ahead, 5 * grain, palette::ink);
  draw_grapnel(painter, tip, ahead, 2.4F * grain, steel);
}

std::optional<Point> hold_in_sight(const FrameContext& frame) {
  const Scene& scene = frame.scene;
  const SkillId skill = frame.pack[frame.pack.player_kind].hook;
  if (!frame.viewer.aims || !frame.hero || !scene.own || !has_skill(*scene.own, skill))
    return std::nullopt;
  const EntityState& hero = *frame.hero->state;
  const auto* hook = std::get_if<Hook>(&frame.pack[skill].effect);
  if (!hook || hero.is(EntityFlags::hooked)) return std::nullopt;
  const World world{.tick = Tick{static_cast<std::int32_t>(scene.tick)},
                    .match = scene.match,
                    .crumbles = scene.crumbles};
  const std::optional<Vec> hold = hold_for(*hook, world, frame.pack, hero.position, hero.aim);
  return hold ? std::optional{point_of(*hold)} : std::nullopt;
}

void draw_hook_sight(Painter& painter, const FrameContext& frame) {
  const std::optional<Point> hold = hold_in_sight(frame);
  if (!hold) return;
  const Spot at = frame.viewport.to_screen(*hold);
  painter.symbol(Symbol::disc, at, 11 * frame.unit, faded(palette::ink, 0.6F));
  painter.symbol(Symbol::disc, at, 7 * frame.unit, faded(palette::paper, 0.9F));
}

}  // namespace fracas::view
