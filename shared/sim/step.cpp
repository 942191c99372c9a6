#include "shared/sim/step.hpp"

#include <utility>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

void bring_on_the_pack(Step& step) {
  if (step.world.match.spawning == Switch::off || is_over(step.world)) return;
  return_placements(step);
  run_waves(step);
  lay_stairs(step);
}

void place_for_scenario(Step& step, const Placement& placement) {
  if (placement.kind != step.pack.player_kind) {
    spawn(step, placement.kind, placement.at, placement.name);
    return;
  }
  const auto id = static_cast<PlayerId>(step.world.players.size() + 1);
  join(step, id, {.name = placement.name});
  if (Player* player = find_player(step.world, id)) bring_into_play(step, *player, placement.at);
}

// Bots rehearse each manoeuvre with a lone character, which has nothing to meet.
void index_unless_alone(Step& step) {
  if (step.world.entities.size() > 1) index_entities(step);
}

}  // namespace

Opening start_match(const Pack& pack, const Setup& setup) {
  World world{.random = {setup.seed},
              .match = {.map = setup.map,
                        .spawning = setup.spawning,
                        .judging = setup.judging,
                        .options = setup.options}};
  Step step{world, pack};
  for (const Placement& placement : setup.placements) place_for_scenario(step, placement);
  if (setup.spawning == Switch::on) {
    for (std::size_t index = 0; index < step.map.placements.size(); ++index) place(step, index);
  }
  index_entities(step);
  bring_on_the_pack(step);
  record_history(step);
  keep_incidents(step);
  return {std::move(world), std::move(step.outcomes)};
}

Outcomes step(World& world, const Pack& pack, std::span<const Event> events) {
  ++world.tick;
  Step step{world, pack};
  for (const Event& event : events) dispatch(step, event);

  index_entities(step);
  steer_monsters(step);
  fire_from_formations(step);
  use_skills(step);

  mark_origins(step);
  score_depth(step);
  scroll_view(step);
  march_formations(step);
  run_shuttles(step);
  move_bodies(step);
  meet_zones(step);

  index_entities(step);
  fly_projectiles(step);
  touch_monsters(step);
  meet_hazards(step);
  collect_items(step);
  touch_props(step);
  carry_props(step);
  report_contacts(step);
  drop_loot(step);
  expire(step);

  bring_on_the_pack(step);
  respawn_players(step);
  judge_match(step);
  record_history(step);
  clear_away(step);
  keep_incidents(step);
  return std::move(step.outcomes);
}

Outcomes predict(World& world, const Pack& pack, std::span<const Event> events) {
  ++world.tick;
  Step step{world, pack};
  step.predicting = true;
  for (const Event& event : events) dispatch(step, event);

  index_unless_alone(step);
  use_skills(step);

  mark_origins(step);
  scroll_view(step);
  march_formations(step);
  run_shuttles(step);
  move_bodies(step);
  meet_zones(step);

  index_unless_alone(step);
  fly_projectiles(step);
  meet_hazards(step);
  expire(step);
  clear_away(step);
  return std::move(step.outcomes);
}

void preview(World& world, const Pack& pack, const Event& event) {
  Step step{world, pack};
  dispatch(step, event);
}

}  // namespace fracas
