// Zones act on the players who pass through them, and report who enters and leaves.
#include <algorithm>
#include <iterator>

#include "shared/sim/systems/harm.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// A pad that points straight up leaves the run alone, and one that points sideways the fall.
void launch(const Step& step, Entity& character, Vec velocity) {
  if (velocity == Vec{}) return;
  if (velocity.y != Fixed{}) character.velocity.y = velocity.y;
  if (velocity.x != Fixed{}) character.velocity.x = velocity.x;
  if (velocity.x != Fixed{} && character.swing == Swing::none) character.swing = Swing::coasting;
  if (const auto* walk = std::get_if<Walk>(&step.pack[character.kind].motion))
    character.air_jumps = std::max(walk->jumps - 1, 0);
  character.rising = character.grounded = false;
  character.coyote_until = {};
}

void teleport(Step& step, Entity& character, std::size_t index, Vec to) {
  const Vec velocity = character.velocity;
  const bool was_swinging = character.swing != Swing::none;
  set_down(step, character, to);
  character.velocity = velocity;
  character.swing = was_swinging ? Swing::coasting : Swing::none;
  // Nothing is met on the way, nor struck where it was before.
  character.born_at = step.world.tick;
  step.origins[index] = character.position;
}

void pass_through_zones(Step& step, Entity& character, std::size_t index) {
  const Shape body = rectangle(step.pack[character.kind].hitbox.bounds() + step.origin_of(index));
  const Vec way = character.position - step.origin_of(index);
  const Box passed = swept(body.core, way);
  std::optional<Vec> destination;
  for (std::int32_t id = 0; const Zone& zone : step.map.zones) {
    const Contact contact{character.id, ZoneId{id++}};
    if (!overlap(passed, zone.box) || !sweep(body, way, rectangle(zone.box))) continue;
    step.contacts.push_back(contact);
    const ZoneClass& zone_class = step.pack[zone.zone_class];
    step.world.match.open_doors |= zone.opens;
    launch(step, character, zone_class.launch);
    if (zone_class.effect) give_effect(step, character, *zone_class.effect);
    if (zone_class.lethal) defeat(step, character, {.hazard = Hazard::abyss});
    if (!in_play(character)) return;
    if (zone.leads_to) destination = zone.leads_to;
  }
  if (destination) teleport(step, character, index, *destination);
}

DoorSet doors_held_by(std::span<const Contact> contacts, const Map& map) {
  DoorSet doors = 0;
  for (const Contact& contact : contacts) {
    if (const Zone* zone = map.zone(contact.zone)) doors |= zone->opens;
  }
  return doors;
}

void report_contact(Step& step, OutcomeType type, const Contact& contact) {
  const Entity* character = find_entity(step.world, contact.character);
  if (!character) return;
  const Entity* prop = find_entity(step.world, contact.prop);
  report(step, {.type = type,
                .actor = party_of(step.world, *character),
                .target = prop ? party_of(step.world, *prop) : Party{},
                .at = character->position,
                .zone = contact.zone});
}

}  // namespace

void meet_zones(Step& step) {
  if (step.map.zones.empty()) return;
  for_each_character(step, [&](Entity& character, std::size_t index) {
    pass_through_zones(step, character, index);
  });
}

void report_contacts(Step& step) {
  std::vector<Contact>& before = step.world.contacts;
  std::vector<Contact>& now = step.contacts;
  std::ranges::sort(now);
  for (const Contact& contact : before) {
    if (contact.zone != ZoneId::none && !std::ranges::binary_search(now, contact))
      report_contact(step, OutcomeType::exit, contact);
  }
  for (const Contact& contact : now) {
    if (!std::ranges::binary_search(before, contact))
      report_contact(step, contact.zone == ZoneId::none ? OutcomeType::touch : OutcomeType::enter,
                     contact);
  }
  step.world.match.open_doors &= ~doors_held_by(before, step.map) | doors_held_by(now, step.map);
  before = std::move(now);
}

}  // namespace fracas
