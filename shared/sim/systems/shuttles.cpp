// What goes to and fro by the match's clock, and who rides on it.
#include <algorithm>

#include "shared/sim/systems/movement.hpp"
#include "shared/sim/systems/slide.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// Those who stand on a platform, and those whose feet it meets as it rises.
void take_riders(const Step& step, Box platform, Vec way) {
  const Fixed top = platform.top + way.y;
  const Box reach{platform.left, std::min(top, platform.top) - hair, platform.right, platform.top};
  for_each_near(step, reach, [&](Entity& body, std::size_t) {
    const Box box = hitbox_of(step.pack, body).bounds();
    if (!std::holds_alternative<Walk>(step.pack[body.kind].motion) || !overlap(box, reach) ||
        box.bottom > platform.top || body.velocity.y < std::min(way.y, Fixed{}))
      return;
    const Fixed sideways = slide_sideways(step, box, way.x, Barriers::walls);
    const Fixed upright = slide_upright(step, box + Vec{sideways, {}}, top - box.bottom,
                                        Barriers::walls_and_platforms);
    body.position += {sideways, upright};
  });
}

}  // namespace

Vec offset_at(const Shuttle& shuttle, Tick tick) {
  const Ticks leg = shuttle.time + shuttle.rest;
  const Ticks phase = (tick - Tick{}) % (2 * leg);
  const Ticks out =
      phase < leg ? std::min(phase, shuttle.time) : std::max(shuttle.time - (phase - leg), Ticks{});
  return shuttle.velocity * out.count();
}

void run_shuttles(Step& step) {
  const Tick now = step.world.tick;
  bool any = false;
  for (Entity& entity : step.world.entities) {
    const Kind& kind = step.pack[entity.kind];
    const auto* shuttle = std::get_if<Shuttle>(&kind.motion);
    if (!shuttle || !in_play(entity) || kind.role == Role::projectile) continue;
    entity.velocity = offset_at(*shuttle, now) - offset_at(*shuttle, now - Ticks{1});
    if (entity.velocity.x != Fixed{}) entity.facing = sign_of(entity.velocity.x);
    if (kind.role == Role::platform) {
      take_riders(step, hitbox_of(step.pack, entity).bounds(), entity.velocity);
      any = true;
    }
    entity.position = within_world(entity.position + entity.velocity);
  }
  // Bodies are about to land on them where they are now.
  if (any) index_entities(step);
}

}  // namespace fracas
