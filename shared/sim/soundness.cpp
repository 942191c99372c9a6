#include "shared/sim/soundness.hpp"

#include <algorithm>
#include <functional>

#include "shared/sim/queries.hpp"
#include "shared/sim/world.hpp"

namespace fracas {
namespace {

template <typename Id, typename List>
bool is_in(Id id, const List& list) {
  return index_of(id) < list.size();
}

template <typename Value>
bool is_between(Value value, Value low, Value high) {
  return low <= value && value <= high;
}

// What any field of a type may hold, so that no sum or difference of two overflows.
template <typename Field>
bool suits_its_type(Field field) {
  if constexpr (std::is_same_v<Field, Fixed>) return is_between(field, -farthest, farthest);
  if constexpr (std::is_same_v<Field, Tick>) return is_between(field, Tick{}, never);
  if constexpr (std::is_same_v<Field, Angle>) return field == wrapped(field);
  if constexpr (std::is_same_v<Field, std::int32_t>) return is_between(field, -1, largest_count);
  return true;
}

bool is_zone_or_none(ZoneId zone, const World& world, const Pack& pack) {
  return zone == ZoneId::none || pack[world.match.map].zone(zone);
}

bool is_sound(const Entity& entity, const World& world, const Pack& pack) {
  if (!is_in(entity.kind, pack.kinds)) return false;
  const Kind& kind = pack[entity.kind];
  const Player* player = find_player(world, entity.player);
  const bool has_known_skill = is_in(entity.skill, pack.skills);
  const bool was_fired = has_known_skill && is_in(entity.source_kind, pack.kinds) &&
                         std::holds_alternative<Shot>(pack[entity.skill].effect);
  return entity.id != EntityId::none && entity.id < world.match.next_entity && !entity.removed &&
         is_between(entity.hp, 0, kind.hp) && (entity.facing == 1 || entity.facing == -1) &&
         entity.held.x <= 1 && entity.held.y <= 1 &&
         entity.velocity == within_top_speed(entity.velocity) &&
         (entity.team == Team::none || is_team(pack, entity.team)) &&
         (entity.skill == SkillId::none || has_known_skill) &&
         (entity.source == EntityId::none || (kind.role == Role::projectile && was_fired)) &&
         (kind.role != Role::player || (player && player->character == entity.id)) &&
         entity.placement < std::ssize(pack[world.match.map].placements) &&
         is_between(entity.swing, Swing::none, Swing::coasting) &&
         (entity.swing != Swing::hooked || kind.hook != SkillId::none) &&
         (entity.carrier == EntityId::none || kind.role == Role::prop) &&
         is_between(entity.speed.ratio, 0, TimedEffect::most_speed) &&
         is_between(entity.damage.ratio, 0, TimedEffect::most_damage);
}

bool is_sound(const Player& player, const World& world, const Pack& pack) {
  const Entity* character = find_entity(world, player.character);
  return player.id != PlayerId::none && character && character->kind == pack.player_kind &&
         character->player == player.id && player.score >= 0 &&
         is_between(player.objective.duty, Duty::none, Duty::guard) &&
         is_zone_or_none(player.objective.zone, world, pack) &&
         is_between(player.controller, Controller::person, Controller::bot) &&
         std::uint64_t{player.skills} >> pack.skills.size() == 0;
}

bool is_sound(const Match& match, const World& /*world*/, const Pack& pack) {
  return is_in(match.map, pack.maps) && match.next_entity != EntityId::none &&
         match.next_entity <= last_entity && match.waves_begun >= 0 &&
         is_between(match.verdict, Verdict::undecided, Verdict::lost) &&
         (match.winning_team == Team::none || is_team(pack, match.winning_team)) &&
         is_between(match.view_top, Fixed{}, deepest_view);
}

bool is_sound(const March& march, const World& /*world*/, const Pack& pack) {
  return is_in(march.formation, pack.formations) && march.first <= last_entity &&
         march.sweeps_done >= 0;
}

bool is_sound(const RespawnTimer& timer, const World& world, const Pack& pack) {
  return timer.placement >= 0 && timer.placement < std::ssize(pack[world.match.map].placements);
}

bool is_sound(const Crumble& crumble, const World& world, const Pack& pack) {
  return pack[world.match.map].terrain.at(crumble.cell) == Ground::crumble;
}

bool is_sound(const Contact& contact, const World& world, const Pack& pack) {
  return is_zone_or_none(contact.zone, world, pack);
}

bool is_sound(const Incident& incident, const World& world, const Pack& pack) {
  const auto is_known = [&](EntityId entity, KindId kind) {
    return entity == EntityId::none || is_in(kind, pack.kinds);
  };
  return is_known(incident.actor, incident.actor_kind) &&
         is_known(incident.target, incident.target_kind) &&
         is_zone_or_none(incident.zone, world, pack);
}

bool is_sound(const Variable& variable, const World& world, const Pack& pack) {
  return is_in(variable.name, world.variable_names) &&
         (variable.holder.team == Team::none || is_team(pack, variable.holder.team));
}

template <typename Record>
Result<> check_records(const char* table, std::span<const Record> records, const World& world,
                       const Pack& pack) {
  for (std::size_t row = 0; const Record& record : records) {
    const char* bad_field = nullptr;
    for_each_field(record, [&](const char* name, auto field) {
      // A variable may have any value. So may a cell's own numbers, which `is_sound` looks up.
      const bool exempt = (std::is_same_v<Record, Crumble> || std::is_same_v<Record, Variable>) &&
                          !std::is_same_v<decltype(field), Tick>;
      if (!exempt && !suits_its_type(field)) bad_field = name;
    });
    if (bad_field) return fail("the world's {} {} has {} out of range", table, row, bad_field);
    if (!is_sound(record, world, pack)) {
      return fail("the world's {} {} doesn't fit the pack or the rest of the world", table, row);
    }
    ++row;
  }
  return {};
}

template <typename Records, typename Key>
bool rises(const Records& records, Key key) {
  return std::ranges::adjacent_find(records, std::greater_equal{}, key) == records.end();
}

bool is_sound(const Trace& trace) {
  const auto is_inside = [](const Trace::Mark& mark) {
    return mark.position == within_world(mark.position);
  };
  return is_between(trace.stride(), Fixed{}, top_speed) &&
         std::ranges::all_of(trace.marks(), is_inside) &&
         rises(trace.marks(), &Trace::Mark::entity);
}

Result<> check_shape(const World& world) {
  if (!is_between(world.tick, Tick{}, Tick{} + 2 * longest_match)) {
    return fail("the world's tick, {}, is out of range", world.tick.number);
  }
  if (world.entities.size() > max_entities || world.players.size() > max_players) {
    return fail("the world has more than {} entities or {} players", max_entities, max_players);
  }
  if (world.variables.size() > max_variables || world.variable_names.size() > max_variable_names ||
      !std::ranges::all_of(world.variable_names, is_variable_name)) {
    return fail("the world has too many variables, or one with a malformed name");
  }
  if (!rises(world.contacts, std::identity{}) || !rises(world.variables, &Variable::key) ||
      !rises(world.entities, &Entity::id) || !rises(world.players, &Player::id) ||
      !rises(world.labels, &Label::entity) || !rises(world.crumbles, &Crumble::cell) ||
      (!world.labels.empty() && world.labels.back().entity >= world.match.next_entity)) {
    return fail("the world's records are out of order");
  }
  if (std::ssize(world.history) > longest_rewind.count() + 1 ||
      !std::ranges::all_of(world.history, [](const Trace& trace) { return is_sound(trace); })) {
    return fail("the world's history is out of range");
  }
  return {};
}

// Or each of many marches would walk through the same members in every tick.
Result<> check_marches_are_apart(const World& world, const Pack& pack) {
  const auto overlap = [&](const March& earlier, const March& later) {
    return members_of(world, pack, earlier).end() > members_of(world, pack, later).begin();
  };
  if (std::ranges::adjacent_find(world.marches, overlap) == world.marches.end()) return {};
  return fail("the world's marches are out of order, or share members");
}

// Each must be as sound as it would be on its return, and have ids of its own.
Result<> check_absent(const World& world, const Pack& pack) {
  if (world.absent_players.empty() && world.absent_characters.empty()) return {};
  const auto has_twin = [&](const Player& player) {
    return find_player(world, player.id) || find_entity(world, player.character);
  };
  if (world.absent_players.size() != world.absent_characters.size() ||
      std::ranges::any_of(world.absent_players, has_twin)) {
    return fail("the world's absent players don't fit the rest of it");
  }
  return check_soundness(
      {.match = world.match, .entities = world.absent_characters, .players = world.absent_players},
      pack);
}

}  // namespace

Result<> check_soundness(const World& world, const Pack& pack) {
  const auto check = [&](const char* table, const auto& records) {
    return [&, table] { return check_records(table, std::span{records}, world, pack); };
  };
  return check_shape(world)
      .and_then([&] { return check_records("match", std::span{&world.match, 1}, world, pack); })
      .and_then(check("entity", world.entities))
      .and_then(check("player", world.players))
      .and_then(check("march", world.marches))
      .and_then([&] { return check_marches_are_apart(world, pack); })
      .and_then(check("crumble", world.crumbles))
      .and_then(check("respawn timer", world.respawn_timers))
      .and_then(check("contact", world.contacts))
      .and_then(check("incident", world.incidents))
      .and_then(check("variable", world.variables))
      .and_then([&] { return check_absent(world, pack); });
}

}  // namespace fracas
