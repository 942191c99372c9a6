#include "client/scene/interpolation.hpp"

#include <algorithm>
#include <cmath>

#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

Vec plus_part_of(Vec start, Vec way, double part) {
  return {within_world(start.x.units + std::llround(way.x.units * part)),
          within_world(start.y.units + std::llround(way.y.units * part))};
}

double pixels_along(Vec vector) { return std::hypot(to_pixels(vector.x), to_pixels(vector.y)); }

// Only a player's state tells when it was last put somewhere. Others have gone too far for their
// speed.
bool has_leapt(const EntityState& from, const EntityState& to) {
  constexpr double longest_stride = 128;
  constexpr double longest_gap_ticks = 30;
  if (from.born_at != to.born_at || from.carrier != to.carrier) return true;
  if (from.player != PlayerId::none || from.carrier != EntityId::none) return false;
  const double speed = std::max(pixels_along(from.velocity), pixels_along(to.velocity));
  return pixels_along(to.position - from.position) > longest_stride + speed * longest_gap_ticks;
}

// From 1 for a body that stands on the platform to 0 for one that is well clear of it.
double footing(Box platform, Box body, bool grounded) {
  constexpr double reach = 96;
  const double above = to_pixels(platform.top) - to_pixels(body.bottom);
  const double aside = std::max({to_pixels(platform.left) - to_pixels(body.right),
                                 to_pixels(body.left) - to_pixels(platform.right), 0.0});
  if (grounded) return aside == 0 && std::abs(above) < 4 ? 1 : 0;
  return std::max(0.0, 1 - std::hypot(above, aside) / reach);
}

}  // namespace

EntityState moved_on(EntityState state, double ticks) {
  state.position = plus_part_of(state.position, state.velocity, ticks);
  return state;
}

EntityState between(const EntityState& from, const EntityState& to, double part) {
  if (has_leapt(from, to)) return from;
  EntityState state = part < 0.5 ? from : to;
  state.position = plus_part_of(from.position, to.position - from.position, part);
  state.velocity = plus_part_of(from.velocity, to.velocity - from.velocity, part);
  const double turn = std::remainder(to.aim.tenths - from.aim.tenths, full_turn);
  state.aim = wrapped({from.aim.tenths + static_cast<std::int32_t>(turn * part)});
  return state;
}

void blend(std::span<const EntityState> from, std::span<const EntityState> to, double part,
           std::vector<EntityState>& states) {
  auto next = to.begin();
  for (const EntityState& state : from) {
    while (next != to.end() && next->id < state.id) ++next;
    states.push_back(next != to.end() && next->id == state.id ? between(state, *next, part)
                                                              : state);
  }
}

void carry_riders(const Pack& pack, const EntityState& was, const EntityState& is,
                  std::span<EntityState> bodies) {
  const Box platform = pack[was.kind].hitbox.bounds() + was.position;
  for (EntityState& body : bodies) {
    const Kind& kind = pack[body.kind];
    if (is_predicted(kind) || !std::holds_alternative<Walk>(kind.motion)) continue;
    const double share =
        footing(platform, kind.hitbox.bounds() + body.position, body.is(EntityFlags::grounded));
    body.position = plus_part_of(body.position, is.position - was.position, share);
  }
}

}  // namespace fracas
