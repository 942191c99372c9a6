#include "client/scene/interpolation.hpp"

#include <cmath>

namespace fracas {
namespace {

Vec plus_part_of(Vec start, Vec way, double part) {
  return {within_world(start.x.units + std::llround(way.x.units * part)),
          within_world(start.y.units + std::llround(way.y.units * part))};
}

}  // namespace

EntityState moved_on(EntityState state, double ticks) {
  state.position = plus_part_of(state.position, state.velocity, ticks);
  return state;
}

EntityState between(const EntityState& from, const EntityState& to, double part) {
  if (from.born_at != to.born_at) return from;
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

}  // namespace fracas
