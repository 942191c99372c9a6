#include "shared/sim/queries.hpp"

#include <algorithm>

namespace fracas {

bool is_foe(const Pack& pack, const Entity& attacker, const Entity& target) {
  const bool for_player = attacker.player != PlayerId::none;
  switch (pack[target.kind].role) {
    case Role::monster:
      return for_player;
    case Role::obstacle:
      return true;
    case Role::player:
      return !for_player || (pack.rules.players_fight && attacker.player != target.player &&
                             (attacker.team == Team::none || attacker.team != target.team));
    default:
      return false;
  }
}

Ground ground_at(const World& world, const Pack& pack, Cell cell) {
  const Ground ground = pack[world.match.map].terrain.at(cell);
  if (ground != Ground::crumble) return ground;
  const auto crumble = std::ranges::lower_bound(world.crumbles, cell, {}, &Crumble::cell);
  const bool gone =
      crumble != world.crumbles.end() && crumble->cell == cell && world.tick >= crumble->falls_at;
  return gone ? Ground::open : ground;
}

std::optional<TimeOfImpact> first_wall(const Map& map, const Match& match, const Shape& shape,
                                       Vec motion) {
  std::optional<TimeOfImpact> first = first_wall(map.terrain, shape, motion);
  for_each_closed_door(map, match, [&](Box door) {
    const std::optional<TimeOfImpact> entry = sweep(shape, motion, rectangle(door));
    if (entry && (!first || *entry < *first)) first = entry;
  });
  return first;
}

std::optional<Vec> hold_for(const Hook& hook, const World& world, const Pack& pack, Vec from,
                            Angle aim) {
  const Map& map = pack[world.match.map];
  const Shape tip = circle(from, pixels(2));
  const Vec cast = along(aim, hook.range);
  std::optional<Vec> hold;
  TimeOfImpact end{TimeOfImpact::whole};
  const auto meet = [&](Box box, bool catches) {
    const std::optional<TimeOfImpact> entry = sweep(tip, cast, rectangle(box));
    // Between two cells, the one that catches wins.
    if (!entry || *entry > end || (*entry == end && !catches)) return;
    end = *entry;
    const Vec at = from + part_of(cast, end);
    const Vec inside{std::clamp(at.x, box.left, box.right - hair),
                     std::clamp(at.y, box.top, box.bottom - hair)};
    hold = catches ? std::optional{inside} : std::nullopt;
  };
  for_each_cell(map.terrain.cells_under(swept(tip.bounds(), cast)), [&](Cell cell) {
    const Ground ground = ground_at(world, pack, cell);
    if (ground == Ground::open || ground == Ground::spikes) return;
    // A body may be passing through a platform, and means what lies beyond it.
    const Box box = map.terrain.box_of(cell);
    if (ground == Ground::solid || !overlap(box, grown(tip.bounds(), box.height() / 2)))
      meet(box, !map.terrain.is_unhookable(cell));
  });
  for_each_closed_door(map, world.match, [&](Box door) { meet(door, false); });
  return hold;
}

const Entity* carried_by(const World& world, EntityId character) {
  const auto prop = std::ranges::find_if(world.entities, [&](const Entity& entity) {
    return entity.carrier == character && in_play(entity);
  });
  return prop == world.entities.end() ? nullptr : &*prop;
}

Fixed scroll_speed(const Scroll& scroll, Fixed view_top) {
  const std::int64_t gain =
      std::int64_t{scroll.speed_gain.units} * floor_divide(view_top, scroll.gain_every);
  return {static_cast<std::int32_t>(
      std::min<std::int64_t>(scroll.speed.units + gain, scroll.max_speed.units))};
}

Box field_of(const Pack& pack, const Match& match) {
  const Box bounds = pack[match.map].terrain.bounds();
  if (!pack.scroll) return bounds;
  return {bounds.left, match.view_top, bounds.right, match.view_top + pack.view.y};
}

Box area_of(const Cells& cells, const Terrain& terrain, Vec from, std::int32_t facing) {
  const Vec size = terrain.cell_size();
  return swept(terrain.box_of(terrain.cell_at(from)),
               {size.x * (cells.ahead * facing), size.y * (cells.rows - 1)});
}

Box view_around(const Pack& pack, const Match& match, Vec focus) {
  const Box field = field_of(pack, match);
  // A field smaller than the view sits in its middle.
  const auto start = [](Fixed middle, Fixed size, Fixed low, Fixed high) {
    if (high - low <= size) return low - (size - (high - low)) / 2;
    return std::clamp(middle - size / 2, low, high - size);
  };
  const Vec corner{start(focus.x, pack.view.x, field.left, field.right),
                   start(focus.y, pack.view.y, field.top, field.bottom)};
  return Box{{}, {}, pack.view.x, pack.view.y} + corner;
}

std::span<const Entity> members_of(const World& world, const Pack& pack, const March& march) {
  const Formation& formation = pack[march.formation];
  const auto size = static_cast<std::uint32_t>(std::ssize(formation.rows) * formation.columns);
  const EntityId end{number_of(march.first) + size};
  return {std::ranges::lower_bound(world.entities, march.first, {}, &Entity::id),
          std::ranges::lower_bound(world.entities, end, {}, &Entity::id)};
}

}  // namespace fracas
