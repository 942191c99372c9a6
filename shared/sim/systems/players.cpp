// Players enter, leave, and come into play away from their enemies.
#include <algorithm>
#include <array>
#include <ranges>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// Past this distance from enemies all spawn points are equally good, so none is a sure bet.
constexpr Fixed safe_distance = pixels(420);
// These two bound the work of one respawn, however many players and spawn points there are.
constexpr std::size_t points_tried = 12;
constexpr std::size_t arrivals_avoided = 32;

Team team_for(const Step& step, Team wanted) {
  if (step.pack.rules.teams == 0) return Team::none;
  if (is_team(step.pack, wanted)) return wanted;
  std::array<int, max_teams> sizes{};
  for (const Entity& entity : step.world.entities) {
    if (entity.kind == step.pack.player_kind && !entity.removed && entity.team != Team::none) {
      ++sizes[index_of(entity.team) - 1];
    }
  }
  const auto playing = std::span{sizes}.first(static_cast<std::size_t>(step.pack.rules.teams));
  return static_cast<Team>(std::ranges::min_element(playing) - playing.begin() + 1);
}

std::uint32_t starting_skills(const Kind& kind) {
  std::uint32_t skills = 0;
  for (const SkillId skill : {kind.second_skill, kind.hook}) {
    if (skill != SkillId::none) skills |= skill_bit(skill);
  }
  for (const SkillId weapon : kind.weapons) skills |= skill_bit(weapon);
  return skills;
}

std::int64_t room_at(const Step& step, const Entity& character, Vec point,
                     std::span<const Vec> arrivals) {
  std::int64_t nearest = squared(safe_distance);
  for_each_near(step, box_around(point, {safe_distance, safe_distance}),
                [&](const Entity& other, std::size_t) {
                  if (is_foe(step.pack, character, other)) {
                    nearest = std::min(nearest, squared(other.position - point));
                  }
                });
  for (const Vec arrival : arrivals | std::views::reverse | std::views::take(arrivals_avoided)) {
    nearest = std::min(nearest, squared(arrival - point));
  }
  return nearest;
}

Vec safest_spawn_point(Step& step, const Entity& character, std::span<const Vec> arrivals) {
  const std::vector<Vec>& points = character.team == Team::none
                                       ? step.map.spawn_points
                                       : step.map.team_spawn_points[index_of(character.team) - 1];
  Vec safest;
  std::int64_t most_room = -1;
  std::size_t index = step.world.random.below(points.size());
  for (std::size_t tried = 0; tried < std::min(points_tried, points.size()); ++tried) {
    const std::int64_t room = room_at(step, character, points[index], arrivals);
    if (room > most_room) {
      most_room = room;
      safest = points[index];
    }
    if (most_room == squared(safe_distance)) break;
    index = points.size() <= points_tried ? (index + 1) % points.size()
                                          : step.world.random.below(points.size());
  }
  return safest;
}

// On the plain stair nearest the middle of the view, which leaves time to react to both its edges.
std::optional<Vec> place_on_a_stair(Step& step) {
  const Box view = view_around(step.pack, step.world.match, {});
  const Box body = step.pack[step.pack.player_kind].hitbox.bounds();
  const Fixed best_y = view.centre().y;
  std::optional<Box> best;
  for_each_near(step, field_of(step.pack, step.world.match), [&](const Entity& stair, std::size_t) {
    const Box box = hitbox_of(step.pack, stair).bounds();
    if (stair.kind == step.pack.scroll->stairs.front().kind &&
        (!best || magnitude(box.top - best_y) < magnitude(best->top - best_y))) {
      best = box;
    }
  });
  if (!best) return std::nullopt;
  const Vec at{step.world.random.between(best->left - body.left, best->right - body.right),
               best->top - body.bottom};
  return step.map.terrain.touches(body + at, Ground::solid) ? std::nullopt : std::optional{at};
}

Vec place_to_spawn(Step& step, const Entity& character, std::span<const Vec> arrivals) {
  if (!step.pack.scroll) return safest_spawn_point(step, character, arrivals);
  if (const std::optional<Vec> on_stair = place_on_a_stair(step)) return *on_stair;
  const Vec point = safest_spawn_point(step, character, arrivals);
  const Vec scrolled = point + Vec{{}, step.world.match.view_top};
  const Box body = step.pack[character.kind].hitbox.bounds();
  return step.map.terrain.touches(body + scrolled, Ground::solid) ? point : scrolled;
}

template <typename Record>
Record& put_in_order(std::vector<Record>& records, const Record& record) {
  const auto place = std::ranges::lower_bound(records, record.id, {}, &Record::id);
  if (place != records.end() && place->id == record.id) return *place = record;
  return *records.insert(place, record);
}

template <typename Record>
Record take_out(std::vector<Record>& records, decltype(Record::id) id) {
  const auto place = std::ranges::lower_bound(records, id, {}, &Record::id);
  const Record record = *place;
  records.erase(place);
  return record;
}

void enter(Step& step, const Player& player) {
  World& world = step.world;
  put_in_order(world.players, player);
  if (is_entry_open(step.pack, world.tick)) ++world.match.contenders;
  const Entity& character = character_of(world, player);
  report(step,
         {.type = OutcomeType::join, .actor = party_of(world, character), .team = character.team});
}

void come_back(Step& step, PlayerId id, const Join& request) {
  World& world = step.world;
  if (world.entities.size() >= max_entities) return;
  Player player = take_out(world.absent_players, id);
  player.controller = request.controller;
  player.joined_at = std::min(player.joined_at, world.tick);
  put_in_order(world.entities, take_out(world.absent_characters, player.character));
  set_name(world, player.character, request.name);
  enter(step, player);
}

void keep_as_absent(Step& step, Player player, Entity character) {
  World& world = step.world;
  if (world.absent_players.size() >= max_players) {
    const Player oldest = take_out(world.absent_players, world.absent_players.front().id);
    take_out(world.absent_characters, oldest.character);
    std::erase_if(world.labels,
                  [&](const Label& label) { return label.entity == oldest.character; });
  }
  if (is_entry_open(step.pack, world.tick)) {
    player.joined_at = never;  // it contends again only if it is back in time
  } else if (step.pack.rules.goal == Goal::last_alive) {
    character.hp = 0;  // or staying away would be the way to survive
  }
  put_in_order(world.absent_players, player);
  put_in_order(world.absent_characters, character);
}

}  // namespace

void join(Step& step, PlayerId id, const Join& request) {
  World& world = step.world;
  if (id == PlayerId::none || find_player(world, id) || world.players.size() >= max_players) return;
  if (find_absent_player(world, id)) {
    come_back(step, id, request);
    return;
  }
  const Team team = team_for(step, request.team);
  Entity* character =
      create(step, step.pack.player_kind, step.map.spawn_points.front(), request.name);
  if (!character) return;
  character->player = id;
  character->team = team;
  character->hp = 0;  // until `respawn_players` has found it a place
  enter(step, {.id = id,
               .character = character->id,
               .controller = request.controller,
               .joined_at = world.tick,
               .respawn_at = world.tick});
}

void leave(Step& step, PlayerId id, Leave request) {
  World& world = step.world;
  const Player player = take_out(world.players, id);
  Entity& character = character_of(world, player);
  drop_prop_of(step, character);
  let_go(character);
  if (request.may_return) keep_as_absent(step, player, character);
  character.removed = true;
  report(step, {.type = OutcomeType::leave, .actor = party_of(world, character)});
  // Who leaves after the entry time counts as fallen, and not as if they had never come.
  if (is_entry_open(step.pack, world.tick)) --world.match.contenders;
}

void bring_into_play(Step& step, Player& player, Vec at) {
  const Kind& kind = step.pack[step.pack.player_kind];
  Entity& character = character_of(step.world, player);
  character = {.id = character.id,
               .kind = character.kind,
               .player = character.player,
               .team = character.team,
               .facing = character.facing,
               .aim = character.aim,
               .hp = kind.hp,
               .skill = kind.weapons.empty() ? SkillId::none : kind.weapons.front(),
               .held = character.held,
               .jump_held = character.jump_held,
               .born_at = step.world.tick,
               .shielded_until = step.world.tick + step.pack.rules.invincibility,
               .hook_held = character.hook_held};
  set_down(step, character, at);
  player.respawn_at = never;
  player.skills = starting_skills(kind);
  report(step, {.type = OutcomeType::spawn,
                .actor = party_of(step.world, character),
                .at = character.position,
                .team = character.team});
}

void respawn_players(Step& step) {
  std::vector<Vec> arrivals;  // of this tick, which the grid doesn't know yet
  for (Player& player : step.world.players) {
    if (step.world.tick < player.respawn_at) continue;
    arrivals.push_back(place_to_spawn(step, character_of(step.world, player), arrivals));
    bring_into_play(step, player, arrivals.back());
  }
}

}  // namespace fracas
