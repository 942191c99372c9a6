// The one doorway for events: each goes to its handler.

#include "shared/base/overloaded.hpp"
#include "shared/sim/systems/harm.hpp"
#include "shared/sim/systems/movement.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// A defeated character takes its keys too, and so respawns with those that are held.
void handle(Step& step, Player& player, const Move& move) {
  hold(step, character_of(step.world, player), move);
}

void handle(Step& step, Player& player, const Look& look) {
  character_of(step.world, player).aim = wrapped(look.aim);
}

void handle(Step& step, Player& player, const Attack& attack) {
  Entity& character = character_of(step.world, player);
  if (!in_play(character) || !has_skill(player, attack.skill)) return;
  Tick& ready_at = player.ready_at[index_of(attack.skill)];
  const Kind& kind = step.pack[character.kind];
  const bool is_hook = attack.skill == kind.hook;
  if (step.world.tick < ready_at || (is_hook && character.swing == Swing::hooked)) return;

  ready_at = step.world.tick + step.pack[attack.skill].cooldown;
  character.aim = wrapped(attack.aim.value_or(degrees(character.facing < 0 ? 180 : 0)));
  if (attack.skill != kind.second_skill && !is_hook) character.skill = attack.skill;
  step.uses.push_back({character, attack.skill, character.aim, attack.rewind});
}

void handle(Step& step, Player& player, const Pick& /*pick*/) {
  step.pickers.push_back(player.character);
  if (!step.pack.script) return;
  const Entity& character = character_of(step.world, player);
  report(step, {.type = OutcomeType::pick,
                .actor = party_of(step.world, character),
                .at = character.position});
}

void handle(Step& step, Player& player, const Leave& request) { leave(step, player.id, request); }

void handle(Step& step, Player& player, const TakeOver& take_over) {
  World& world = step.world;
  const Entity& character = character_of(world, player);
  report(step, {.type = OutcomeType::leave, .actor = party_of(world, character)});
  player.controller = take_over.controller;
  set_name(world, character.id, take_over.name);
  report(step,
         {.type = OutcomeType::join, .actor = party_of(world, character), .team = character.team});
}

void handle(Step& step, Player& player, const ChangeTeam& change) {
  Entity& character = character_of(step.world, player);
  if (!is_team(step.pack, change.team) || change.team == character.team) return;
  if (step.pack.rules.script_picks_teams && !change.forced) return;
  if (in_play(character) && !change.forced) defeat(step, character, {});
  character.team = change.team;
}

void remove_entity(Step& step, EntityId id) {
  Entity* entity = find_entity(step.world, id);
  if (!entity || entity->removed) return;
  if (entity->kind == step.pack.player_kind) {
    leave(step, entity->player, {});
  } else {
    entity->removed = true;
  }
}

}  // namespace

void dispatch(Step& step, const Event& event) {
  std::visit(Overloaded{
                 [&](const Join& request) { join(step, event.player, request); },
                 [&](const Remove& remove) { remove_entity(step, remove.entity); },
                 [&](const EndMatch&) { end_by_score(step); },
                 [&](const Abort&) { step.world.match.judging = Switch::off; },
                 [&](const Decision& decision) { carry_out(step, decision); },
                 [&](const auto& action) {
                   Player* player = find_player(step.world, event.player);
                   if (player) handle(step, *player, action);
                 },
             },
             event.action);
}

}  // namespace fracas
