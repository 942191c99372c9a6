// One mover for each way of moving, used alike by players, monsters, loot and prediction.
#include "shared/sim/systems/movement.hpp"

#include <algorithm>

#include "shared/sim/systems/slide.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// A rate of 0 gets there at once.
Fixed approach(Fixed speed, Fixed wanted, Fixed rate) {
  return rate == Fixed{} ? wanted : std::clamp(wanted, speed - rate, speed + rate);
}

// Moves along one axis, and stops the body along it if it fell short.
void advance(Fixed& position, Fixed& speed, Fixed distance) {
  position += distance;
  if (distance != speed) speed = {};
}

Box box_of(const Step& step, const Entity& body) { return hitbox_of(step.pack, body).bounds(); }

void jump_if_wanted(Entity& body, const Walk& walk, Tick now) {
  if (body.grounded) body.air_jumps = std::max(walk.jumps - 1, 0);
  const bool from_ground = walk.jumps > 0 && (body.grounded || now < body.coyote_until);
  if (now < body.jump_wanted_until && (from_ground || body.air_jumps > 0)) {
    if (!from_ground) --body.air_jumps;
    body.velocity.y = std::min(body.velocity.y, -walk.jump_speed);
    body.grounded = false;
    body.rising = true;
    body.jump_wanted_until = {};
    body.coyote_until = {};
  }
  if (body.rising && !body.jump_held) body.velocity.y = std::max(body.velocity.y, -walk.jump_cut);
  body.rising = body.rising && body.jump_held && body.velocity.y < Fixed{};
}

// Shortens a fall to end on the first platform entity in its way.
Fixed land_on_platform(Step& step, const Entity& body, Fixed fall) {
  const Box box = box_of(step, body);
  const Box below{box.left, box.bottom, box.right, box.bottom + fall + hair};
  EntityId landed_on = EntityId::none;
  for_each_near(step, Role::platform, below, [&](const Entity& other, std::size_t) {
    const Fixed gap = box_of(step, other).top - box.bottom;
    if (gap >= Fixed{} && gap < fall) {
      fall = gap;
      landed_on = other.id;
    }
  });
  if (landed_on != EntityId::none && body.kind == step.pack.player_kind) {
    step.footings.push_back({body.id, landed_on});
  }
  return fall;
}

Fixed boosted(Fixed speed, const Entity& body, Tick now) {
  return std::min(scaled(speed, body.speed.at(now), TimedEffect::whole), top_speed);
}

void run(Entity& body, const Walk& walk, Tick now) {
  // A jump from the very tick of a landing keeps the speed, which rewards a good rhythm.
  if (body.swing == Swing::coasting && body.grounded && now >= body.jump_wanted_until)
    body.swing = Swing::none;
  const Fixed speed = boosted(walk.speed, body, now);
  const bool outruns_keys = body.held.x == 0 || body.velocity.x * body.held.x > speed;
  if (body.swing != Swing::none && outruns_keys) return;
  const bool airborne = !body.grounded && walk.air_acceleration > Fixed{};
  body.velocity.x = approach(body.velocity.x, speed * body.held.x,
                             airborne ? walk.air_acceleration : walk.acceleration);
}

void move(Step& step, Entity& body, const Walk& walk) {
  Vec& velocity = body.velocity;
  run(body, walk, step.world.tick);
  jump_if_wanted(body, walk, step.world.tick);
  if (velocity.y < walk.max_fall) velocity.y = std::min(velocity.y + walk.gravity, walk.max_fall);
  if (body.swing == Swing::hooked) pull_on_rope(step, body);

  advance(body.position.x, velocity.x,
          slide_sideways(step, box_of(step, body), velocity.x, Barriers::walls));

  const bool dropping = walk.drops_through && body.held.y > 0;
  Fixed fall = slide_upright(step, box_of(step, body), velocity.y,
                             dropping ? Barriers::walls : Barriers::walls_and_platforms);
  if (fall > Fixed{} && !dropping && step.has_platforms) fall = land_on_platform(step, body, fall);
  const bool lands = velocity.y > Fixed{} && fall < velocity.y;
  if (body.grounded && !lands) body.coyote_until = step.world.tick + walk.coyote_time + Ticks{1};
  body.grounded = lands;
  advance(body.position.y, velocity.y, fall);
}

void move(const Step& step, Entity& body, const Fly& fly) {
  const Direction held{body.held.x, fly.sideways_only ? 0 : body.held.y};
  const Fixed straight = boosted(fly.speed, body, step.world.tick);
  const Fixed speed = held.x != 0 && held.y != 0 ? along(degrees(45), straight).x : straight;
  const Barriers barriers = fly.through_walls ? Barriers::edge_only : Barriers::walls;
  Vec& velocity = body.velocity;
  velocity = {approach(velocity.x, speed * held.x, fly.acceleration),
              fly.sideways_only ? Fixed{} : approach(velocity.y, speed * held.y, fly.acceleration)};
  advance(body.position.x, velocity.x,
          slide_sideways(step, box_of(step, body), velocity.x, barriers));
  advance(body.position.y, velocity.y,
          slide_upright(step, box_of(step, body), velocity.y, barriers));
}

void move(const Step& step, Entity& body, const GridStep& grid) {
  if (step.world.tick < body.next_step_at) return;
  const Terrain& terrain = step.map.terrain;
  const Vec cell = terrain.cell_size();
  for (const Vec stride : {Vec{cell.x * body.held.x, {}}, Vec{{}, cell.y * body.held.y}}) {
    const Box next = terrain.box_of(terrain.cell_at(body.position + stride));
    bool is_barred = !terrain.has_room_for(next);
    for_each_closed_door(step.map, step.world.match,
                         [&](Box door) { is_barred = is_barred || overlap(door, next); });
    if (stride == Vec{} || is_barred) continue;
    body.position += stride;
    body.next_step_at = step.world.tick + grid.interval;
  }
}

void move(const Step& /*step*/, Entity& body, const Drift& /*drift*/) {
  body.position += body.velocity;
}

void move(const Step& /*step*/, Entity& /*body*/, const Still& /*still*/) {}

// Shuttles have moved already, with their riders.
void move(const Step& /*step*/, Entity& /*body*/, const Shuttle& /*shuttle*/) {}

}  // namespace

void hold(const Step& step, Entity& body, const Move& move) {
  body.held = {std::clamp(move.direction.x, -1, 1), std::clamp(move.direction.y, -1, 1)};
  if (body.held.x != 0) body.facing = body.held.x;
  const auto* walk = std::get_if<Walk>(&step.pack[body.kind].motion);
  if (walk && move.jump && !body.jump_held) {
    body.jump_wanted_until = step.world.tick + walk->jump_buffer + Ticks{1};
  }
  body.jump_held = move.jump;
  body.hook_held = move.hook ? 1 : 0;
  if (!move.hook) let_go(body);
}

void mark_origins(Step& step) {
  step.origins.resize(step.world.entities.size());
  std::ranges::transform(step.world.entities, step.origins.begin(), &Entity::position);
}

void move_bodies(Step& step) {
  for (Entity& body : step.world.entities) {
    const Kind& kind = step.pack[body.kind];
    if (!in_play(body) || kind.role == Role::projectile || body.carrier != EntityId::none) continue;
    std::visit([&](const auto& motion) { move(step, body, motion); }, kind.motion);
    body.position = within_world(body.position);
  }
}

void index_entities(Step& step) {
  step.nearby.clear(step.world.entities.size());
  for (std::uint32_t index = 0; index < step.world.entities.size(); ++index) {
    const Entity& entity = step.world.entities[index];
    if (!in_play(entity) || step.pack[entity.kind].role == Role::projectile) continue;
    step.has_platforms = step.has_platforms || step.pack[entity.kind].role == Role::platform;
    step.nearby.add({swept(box_of(step, entity), step.origin_of(index) - entity.position), index},
                    step.pack[entity.kind].role);
  }
}

}  // namespace fracas
