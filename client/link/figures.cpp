#include "client/link/figures.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

bool is_marching(const Entity& entity, const World& world, const Pack& pack) {
  return std::ranges::any_of(world.marches, [&](const March& march) {
    const Formation& formation = pack[march.formation];
    return number_of(entity.id) - number_of(march.first) <
           std::ssize(formation.rows) * formation.columns;
  });
}

}  // namespace

Point between(Point from, Point to, double part) {
  return {std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)};
}

Figure figure_of(const Entity& entity, const World& world, const Pack& pack) {
  return {
      .id = entity.id,
      .kind = entity.kind,
      .player = entity.player,
      .team = entity.team,
      .position = point_of(entity.position),
      .velocity = point_of(entity.velocity),
      .facing = entity.facing,
      .aim = entity.aim,
      .hp = entity.hp,
      .skill = entity.skill,
      .grounded = entity.grounded,
      .invincible = is_invincible(entity, world.tick),
      .giving_way = is_giving_way(entity, pack[entity.kind], world.tick),
      .strides = is_marching(entity, world, pack) ? std::optional{entity.strides} : std::nullopt,
      .born_at = entity.born_at};
}

Figure between(const Figure& from, const Figure& to, double part) {
  Figure figure = part < 0.5 ? from : to;
  figure.position = between(from.position, to.position, part);
  figure.velocity = between(from.velocity, to.velocity, part);
  const double turn = std::remainder(to.aim.tenths - from.aim.tenths, full_turn);
  figure.aim = wrapped({from.aim.tenths + static_cast<std::int32_t>(turn * part)});
  return figure;
}

void rank(std::vector<Standing>& standings) {
  std::ranges::sort(standings, [](const Standing& a, const Standing& b) {
    return std::tie(b.score, a.player) < std::tie(a.score, b.player);
  });
}

}  // namespace fracas
