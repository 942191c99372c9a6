// What harms a player by contact: monsters, spikes, bad footing, and the edges of a scrolling view.
#include <algorithm>

#include "shared/sim/systems/harm.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// A body moves sideways first and then up or down, so its way has two legs.
bool passed_spikes(const Step& step, const Entity& character, Vec origin) {
  const Box box = step.pack[character.kind].hitbox.bounds();
  const Vec way = character.position - origin;
  const Terrain& terrain = step.map.terrain;
  return terrain.touches(swept(box + origin, {way.x, {}}), Ground::spikes) ||
         terrain.touches(swept(box + character.position, {{}, -way.y}), Ground::spikes);
}

void meet_spikes(Step& step, Entity& character, Vec origin) {
  if (!passed_spikes(step, character, origin)) return;
  const Rules& rules = step.pack.rules;
  const Fixed fall = std::max(character.velocity.y, Fixed{});
  const Fixed bounce = rules.spike_bounce > Fixed{} ? rules.spike_bounce + fall : Fixed{};
  harm(step, character,
       {.hazard = Hazard::spikes, .damage = rules.spike_damage, .knockback = {{}, -bounce}});
}

void start_crumbling(Step& step, const Entity& character) {
  if (!character.grounded) return;
  const Terrain& terrain = step.map.terrain;
  const Box box = hitbox_of(step.pack, character).bounds();
  std::vector<Crumble>& crumbles = step.world.crumbles;
  const Box underfoot{box.left, box.bottom, box.right, box.bottom + hair};
  for_each_cell(terrain.cells_under(underfoot), [&](Cell cell) {
    if (terrain.at(cell) != Ground::crumble || terrain.box_of(cell).top != box.bottom) return;
    const auto place = std::ranges::lower_bound(crumbles, cell, {}, &Crumble::cell);
    if (place == crumbles.end() || place->cell != cell) {
      crumbles.insert(place, {cell, step.world.tick + step.pack.rules.crumble_after});
    }
  });
}

void stand_on(Step& step, Entity& character, Entity& platform) {
  const Kind& kind = step.pack[platform.kind];
  if (kind.gives_way_after > Ticks{}) {
    platform.expires_at = std::min(platform.expires_at, step.world.tick + kind.gives_way_after);
  }
  if (kind.damage > 0) {
    harm(step, character, {.by = party_of(step.world, platform), .damage = kind.damage});
  }
}

void meet_edges_of_view(Step& step, Entity& character, const Scroll& scroll) {
  const Box view = field_of(step.pack, step.world.match);
  const Box box = hitbox_of(step.pack, character).bounds();
  if (box.top >= view.bottom) {
    defeat(step, character, {.hazard = Hazard::abyss});
  } else if (box.top < view.top) {
    // Its feet end below the stair's top, and a stair holds only from above.
    const Vec pushed{{}, view.top - box.top};
    if (!step.map.terrain.touches(box + pushed, Ground::solid)) character.position += pushed;
    character.velocity.y = std::max(character.velocity.y, scroll_speed(scroll, view.top));
    character.grounded = false;
    harm(step, character, {.hazard = Hazard::ceiling, .damage = scroll.ceiling_damage});
  }
}

}  // namespace

void meet_hazards(Step& step) {
  for (const auto& [character, platform] : step.footings) {
    stand_on(step, *find_entity(step.world, character), *find_entity(step.world, platform));
  }
  for_each_character(step, [&](Entity& character, std::size_t index) {
    start_crumbling(step, character);
    meet_spikes(step, character, step.origin_of(index));
    if (step.pack.scroll && in_play(character)) {
      meet_edges_of_view(step, character, *step.pack.scroll);
    }
  });
}

void touch_monsters(Step& step) {
  for (std::size_t index = 0; index < step.world.entities.size(); ++index) {
    const Entity& monster = step.world.entities[index];
    const Kind& kind = step.pack[monster.kind];
    if (kind.role != Role::monster || kind.damage == 0 || !in_play(monster)) continue;
    for_each_character_touching(step, index, [&](Entity& character) {
      if (is_invincible(character, step.world.tick)) return;
      harm(step, character,
           {.by = party_of(step.world, monster),
            .damage = kind.damage,
            .knockback = along(angle_of(character.position - monster.position), kind.knockback)});
    });
  }
}

}  // namespace fracas
