// Props are touched, carried and dropped. What that means is up to the script.
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// Bounds what a heap of props under a crowd can cost.
constexpr std::size_t most_contacts = 1 << 16;

void report_prop(Step& step, OutcomeType type, const Entity& character, const Entity& prop) {
  report(step, {.type = type,
                .actor = party_of(step.world, character),
                .target = party_of(step.world, prop),
                .at = prop.position,
                .team = prop.team});
}

void set_free(Step& step, Entity& prop, const Entity* carrier) {
  prop.carrier = EntityId::none;
  if (!carrier) return;
  set_down(step, prop, carrier->position);
  report_prop(step, OutcomeType::drop, *carrier, prop);
}

}  // namespace

void take_up(Step& step, const Entity& character, Entity& prop) {
  if (prop.carrier == character.id) return;
  drop_prop_of(step, character);
  set_free(step, prop, find_entity(step.world, prop.carrier));
  set_down(step, prop, character.position);
  prop.carrier = character.id;
  report_prop(step, OutcomeType::carry, character, prop);
}

void drop_prop_of(Step& step, const Entity& character) {
  if (const Entity* prop = carried_by(step.world, character.id))
    set_free(step, *find_entity(step.world, prop->id), &character);
}

void carry_props(Step& step) {
  if (!step.pack.script) return;
  for (Entity& prop : step.world.entities) {
    if (prop.carrier == EntityId::none || !in_play(prop)) continue;
    const Entity* carrier = find_entity(step.world, prop.carrier);
    if (carrier && in_play(*carrier)) {
      prop.position = carrier->position;
    } else {
      set_free(step, prop, carrier);
    }
  }
}

void touch_props(Step& step) {
  if (!step.pack.script) return;
  for (std::size_t index = 0; index < step.world.entities.size(); ++index) {
    const Entity& prop = step.world.entities[index];
    if (step.pack[prop.kind].role != Role::prop || !in_play(prop) || prop.carrier != EntityId::none)
      continue;
    for_each_character_touching(step, index, [&](const Entity& character) {
      if (step.contacts.size() < most_contacts)
        step.contacts.push_back({.character = character.id, .prop = prop.id});
    });
  }
}

}  // namespace fracas
