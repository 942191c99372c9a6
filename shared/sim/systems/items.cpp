// Loot is dropped, and items are picked up or collected by touch.
#include <algorithm>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// The nearest claim to an item wins, and the lot settles ties: the order of joining never does.
struct Claim {
  EntityId item = EntityId::none;
  std::int64_t distance = 0;
  std::uint64_t lot = 0;
  EntityId character = EntityId::none;

  auto operator<=>(const Claim&) const = default;
};

Claim claim(Step& step, const Entity& item, const Entity& character) {
  return {item.id, squared(item.position - character.position), step.world.random.next(),
          character.id};
}

void claim_within_reach(Step& step, const Entity& picker, std::vector<Claim>& claims) {
  const Kind& kind = step.pack[picker.kind];
  const Terrain& terrain = step.map.terrain;
  const bool on_grid = std::holds_alternative<GridStep>(kind.motion);
  const Shape reach = on_grid ? rectangle(terrain.box_of(terrain.cell_at(picker.position)))
                              : circle(picker.position, kind.reach);
  for_each_near(step, reach.bounds(), [&](const Entity& item, std::size_t) {
    if (step.pack[item.kind].role != Role::item) return;
    if (on_grid ? contains(reach.core, item.position)
                : overlap(reach, hitbox_of(step.pack, item))) {
      claims.push_back(claim(step, item, picker));
    }
  });
}

// Fruit that would only heal is left for someone who is hurt.
bool is_of_use(const Pack& pack, const Kind& item, const Entity& character) {
  return item.heals == 0 || item.score > 0 || item.grants != SkillId::none || item.effect ||
         character.hp < pack[character.kind].hp;
}

void claim_by_touch(Step& step, std::vector<Claim>& claims) {
  for (std::size_t index = 0; index < step.world.entities.size(); ++index) {
    const Entity& item = step.world.entities[index];
    const Kind& kind = step.pack[item.kind];
    if (kind.role != Role::item || !kind.collected_on_touch || !in_play(item)) continue;
    for_each_character_touching(step, index, [&](const Entity& character) {
      if (is_of_use(step.pack, kind, character)) claims.push_back(claim(step, item, character));
    });
  }
}

void collect(Step& step, Entity& item, Entity& character) {
  const Kind& kind = step.pack[item.kind];
  item.removed = true;
  const std::int32_t healed = std::min(kind.heals, step.pack[character.kind].hp - character.hp);
  character.hp += healed;
  award(step, character.player, kind.score);
  if (kind.effect) give_effect(step, character, *kind.effect);
  if (kind.grants != SkillId::none) {
    find_player(step.world, character.player)->skills |= skill_bit(kind.grants);
    character.skill = kind.grants;
  }
  report(step, {.type = OutcomeType::collect,
                .actor = party_of(step.world, character),
                .target = party_of(step.world, item),
                .amount = healed,
                .at = item.position});
}

// Loot that falls must not start in a wall, as it could from a ghost or a small monster.
std::optional<Vec> place_for_loot(const Step& step, const Kind& loot, const Entity& fallen) {
  if (!std::holds_alternative<Walk>(loot.motion)) return fallen.position;
  const Terrain& terrain = step.map.terrain;
  const Cell cell = terrain.cell_at(fallen.position);
  const auto fits = [&](Vec at) {
    return !terrain.touches(loot.hitbox.bounds() + at, Ground::solid);
  };
  if (fits(fallen.position)) return fallen.position;
  for (const Cell shift : {Cell{0, 0}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, -2}}) {
    const Vec at = terrain.box_of({cell.column + shift.column, cell.row + shift.row}).centre();
    if (fits(at)) return at;
  }
  return std::nullopt;
}

}  // namespace

void collect_items(Step& step) {
  std::vector<Claim> claims;
  // One claim each, however many pick events a player sent.
  std::ranges::sort(step.pickers);
  step.pickers.erase(std::ranges::unique(step.pickers).begin(), step.pickers.end());
  for (const EntityId id : step.pickers) {
    const Entity& picker = *find_entity(step.world, id);
    if (in_play(picker)) claim_within_reach(step, picker, claims);
  }
  claim_by_touch(step, claims);

  std::ranges::sort(claims);
  for (const Claim& winning : claims) {
    Entity& item = *find_entity(step.world, winning.item);
    if (in_play(item)) collect(step, item, *find_entity(step.world, winning.character));
  }
}

void drop_loot(Step& step) {
  for (const EntityId id : step.defeated) {
    const Entity fallen = *find_entity(step.world, id);
    for (const Loot& loot : step.pack[fallen.kind].drops) {
      if (step.world.random.below(1000) >= loot.per_thousand) continue;
      const std::optional<Vec> at = place_for_loot(step, step.pack[loot.kind], fallen);
      const Entity* item = at ? create(step, loot.kind, *at) : nullptr;
      if (!item) continue;
      report(step, {.type = OutcomeType::drop,
                    .actor = party_of(step.world, fallen),
                    .target = party_of(step.world, *item),
                    .at = item->position});
    }
  }
}

}  // namespace fracas
