// A level's waves begin, spawn their monsters, and end.
#include <algorithm>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

constexpr Fixed distance_from_players = pixels(200);
constexpr int places_tried = 24;
// Far enough out that a sprite larger than its hitbox slides in, and doesn't pop up.
constexpr Fixed entry_margin = pixels(32);

// Those that the map placed are part of the scenery, and hold up no wave.
std::int32_t count_wave_monsters(const Step& step) {
  return static_cast<std::int32_t>(std::ranges::count_if(step.world.entities, [&](const Entity& e) {
    return in_play(e) && e.placement < 0 && step.pack[e.kind].role == Role::monster;
  }));
}

bool is_player_near(const Step& step, Vec point) {
  bool found = false;
  for_each_near(step, Role::player,
                box_around(point, {distance_from_players, distance_from_players}),
                [&](const Entity&, std::size_t) { found = true; });
  return found;
}

std::optional<Vec> place_anywhere(Step& step, Box field, Box body) {
  const Terrain& terrain = step.map.terrain;
  Random& random = step.world.random;
  std::optional<Vec> roomy;
  for (int tried = 0; tried < places_tried; ++tried) {
    const Fixed x = random.between(field.left, field.right - hair);
    const Fixed y = random.between(field.top, field.bottom - hair);
    const Vec at = terrain.box_of(terrain.cell_at({x, y})).centre();
    if (!contains(field, body + at) || terrain.touches(body + at, Ground::solid) ||
        terrain.touches(body + at, Ground::spikes)) {
      continue;
    }
    roomy = at;
    if (!is_player_near(step, at)) break;
  }
  return roomy;
}

std::optional<Vec> place_of_entry(Step& step, const Spawn& spawn) {
  const Box field = field_of(step.pack, step.world.match);
  const Box body = step.pack[spawn.kind].hitbox.bounds();
  if (spawn.entry == SpawnEdge::anywhere) return place_anywhere(step, field, body);
  return Vec{field.right - body.left + entry_margin,
             step.world.random.between(field.top - body.top, field.bottom - body.bottom)};
}

Ticks spawning_time(const Level& level, std::size_t index) {
  const Wave& wave = level.waves[index];
  if (wave.length > Ticks{}) return wave.length;
  if (!level.waits_for_clear && index + 1 < level.waves.size()) {
    return level.waves[index + 1].start - wave.start;
  }
  Ticks last_delay{};
  for (const Spawn& spawn : wave.spawns) last_delay = std::max(last_delay, spawn.delay);
  return last_delay + Ticks{1};
}

std::size_t wave_index(const Level& level, std::int32_t number) {
  return static_cast<std::size_t>(number) % level.waves.size();
}

void end_wave_if_done(Step& step, const Level& level, std::int32_t monsters) {
  Match& match = step.world.match;
  if (match.waves_begun == 0 || match.cleared_at != never) return;
  const std::size_t index = wave_index(level, match.waves_begun - 1);
  const bool is_last = index + 1 == level.waves.size();
  const bool waits = level.waits_for_clear || (is_last && !level.repeats);
  if (step.world.tick - match.wave_began_at < spawning_time(level, index)) return;
  if (waits && monsters > 0) return;
  match.cleared_at = step.world.tick;
  if (is_last) match.level_began_at = step.world.tick;
}

bool is_next_wave_due(const Match& match, const Level& level, Tick now) {
  if (!level.repeats && match.waves_begun >= std::ssize(level.waves)) return false;
  const std::size_t index = wave_index(level, match.waves_begun);
  const bool follows_a_clear = level.waits_for_clear || index == 0;
  return now >=
         (follows_a_clear ? match.cleared_at : match.level_began_at) + level.waves[index].start;
}

void begin_wave(Step& step, const Wave& wave, bool has_room) {
  World& world = step.world;
  ++world.match.waves_begun;
  world.match.wave_began_at = world.tick;
  world.match.cleared_at = never;
  report(step, {.type = OutcomeType::wave, .amount = world.match.waves_begun});
  if (wave.formation != FormationId::none && has_room) form_up(step, wave.formation);
  if (step.pack.rules.respawn != Respawn::next_wave) return;
  for (Player& player : world.players) {
    if (!in_play(character_of(world, player))) player.respawn_at = world.tick;
  }
  for (Player& player : world.absent_players) {
    if (!in_play(*find_absent_character(world, player.character))) player.respawn_at = world.tick;
  }
}

bool is_spawn_due(const Spawn& spawn, Ticks elapsed) {
  if (elapsed < spawn.delay) return false;
  return spawn.interval == Ticks{} ? elapsed == spawn.delay
                                   : (elapsed - spawn.delay) % spawn.interval == Ticks{};
}

void spawn_from_wave(Step& step, const Level& level, std::int32_t monsters) {
  const std::size_t index = wave_index(level, step.world.match.waves_begun - 1);
  const Ticks elapsed = step.world.tick - step.world.match.wave_began_at;
  if (elapsed >= spawning_time(level, index)) return;
  for (const Spawn& due : level.waves[index].spawns) {
    if (!is_spawn_due(due, elapsed)) continue;
    const bool is_monster = step.pack[due.kind].role == Role::monster;
    const std::int32_t room = is_monster ? level.max_monsters - monsters : due.count;
    for (std::int32_t made = 0; made < std::min(due.count, room); ++made) {
      const std::optional<Vec> at = place_of_entry(step, due);
      if (at && spawn(step, due.kind, *at) && is_monster) ++monsters;
    }
  }
}

}  // namespace

void run_waves(Step& step) {
  if (step.map.level == LevelId::none || !has_monsters(step.world.match)) return;
  const Level& level = step.pack[step.map.level];
  const Match& match = step.world.match;
  const std::int32_t monsters = count_wave_monsters(step);
  end_wave_if_done(step, level, monsters);
  if (is_next_wave_due(match, level, step.world.tick)) {
    begin_wave(step, level.waves[wave_index(level, match.waves_begun)],
               monsters < level.max_monsters);
  }
  if (match.waves_begun > 0) spawn_from_wave(step, level, monsters);
}

}  // namespace fracas
