// The grappling hook catches terrain at once, and its rope pulls a walking body until it lets go.
#include <algorithm>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// Nearer to its anchor a body hangs, and comes to rest.
constexpr Fixed shortest_rope = pixels(44);

Vec no_faster_than(Vec velocity, Fixed limit) {
  return squared(velocity) > squared(limit) ? along(angle_of(velocity), limit) : velocity;
}

}  // namespace

Vec cast_hook(Step& step, const SkillUse& use, const Hook& hook) {
  const Vec from = use.attacker.position;
  const std::optional<Vec> hold = hold_for(hook, step.world, step.pack, from, use.aim);
  Entity& body = *find_entity(step.world, use.attacker.id);
  const Kind& kind = step.pack[body.kind];
  const auto* walk = std::get_if<Walk>(&kind.motion);
  if (!hold || !walk || use.skill != kind.hook || !in_play(body) || body.hook_held == 0) {
    const Vec cast = along(use.aim, hook.range);
    const auto wall = first_wall(step.map, step.world.match, circle(from, hair), cast);
    return within_world(from + (wall ? part_of(cast, *wall) : cast));
  }
  body.swing = Swing::hooked;
  body.anchor = *hold;
  body.rising = false;
  body.air_jumps = std::max(walk->jumps - 1, 0);
  return *hold;
}

// The rope never stretches, which turns a fall into a swing. It also shortens, unless down is held.
void pull_on_rope(const Step& step, Entity& body) {
  if (ground_at(step.world, step.pack, step.map.terrain.cell_at(body.anchor)) == Ground::open) {
    let_go(body);
    return;
  }
  const Hook& hook = std::get<Hook>(step.pack[step.pack[body.kind].hook].effect);
  const Vec rope = body.anchor - body.position;
  const Angle inward = angle_of(rope);
  const bool hangs = squared(rope) < squared(shortest_rope);
  Vec& velocity = body.velocity;
  if (hangs) velocity = {scaled(velocity.x, 15, 16), scaled(velocity.y, 15, 16)};

  const Fixed closing = component_of(velocity, inward);
  const Fixed taut = std::max(closing, Fixed{});
  const Fixed reeled = hangs || body.held.y > 0 ? taut : std::min(taut + hook.pull, hook.reel);
  velocity =
      no_faster_than(velocity + along(inward, std::max(taut, reeled) - closing), hook.max_speed);
}

void let_go(Entity& body) {
  if (body.swing == Swing::hooked) body.swing = Swing::coasting;
}

}  // namespace fracas
