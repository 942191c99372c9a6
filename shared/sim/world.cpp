#include "shared/sim/world.hpp"

#include <algorithm>
#include <cassert>

#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

template <typename Records, typename Id, typename Key>
auto* find_sorted(Records& records, Id id, Key key) {
  const auto found = std::ranges::lower_bound(records, id, {}, key);
  return found != records.end() && (*found).*key == id ? &*found : nullptr;
}

// For a new name, the id that it would get.
VariableId id_of(const World& world, std::string_view name) {
  return static_cast<VariableId>(std::ranges::find(world.variable_names, name) -
                                 world.variable_names.begin());
}

}  // namespace

const Entity* find_entity(const World& world, EntityId id) {
  return find_sorted(world.entities, id, &Entity::id);
}

Entity* find_entity(World& world, EntityId id) {
  return find_sorted(world.entities, id, &Entity::id);
}

const Player* find_player(const World& world, PlayerId id) {
  return find_sorted(world.players, id, &Player::id);
}

Player* find_player(World& world, PlayerId id) {
  return find_sorted(world.players, id, &Player::id);
}

const Player* find_absent_player(const World& world, PlayerId id) {
  return find_sorted(world.absent_players, id, &Player::id);
}

const Entity* find_absent_character(const World& world, EntityId id) {
  return find_sorted(world.absent_characters, id, &Entity::id);
}

const Entity& character_of(const World& world, const Player& player) {
  const Entity* character = find_entity(world, player.character);
  assert(character);
  return *character;
}

Entity& character_of(World& world, const Player& player) {
  Entity* character = find_entity(world, player.character);
  assert(character);
  return *character;
}

std::string_view name_of(const World& world, EntityId id) {
  const Label* label = find_sorted(world.labels, id, &Label::entity);
  return label ? std::string_view{label->name} : std::string_view{};
}

void set_name(World& world, EntityId id, std::string name) {
  auto label = std::ranges::lower_bound(world.labels, id, {}, &Label::entity);
  if (label == world.labels.end() || label->entity != id) {
    label = world.labels.insert(label, {.entity = id});
  }
  label->name = std::move(name);
}

std::int32_t variable_of(const World& world, Holder holder, std::string_view name) {
  const std::pair key{holder, id_of(world, name)};
  const auto found = std::ranges::lower_bound(world.variables, key, {}, &Variable::key);
  return found != world.variables.end() && found->key() == key ? found->value : 0;
}

bool set_variable(World& world, Holder holder, std::string_view name, std::int32_t value) {
  const Variable variable{holder, id_of(world, name), value};
  const auto place = std::ranges::lower_bound(world.variables, variable.key(), {}, &Variable::key);
  if (place != world.variables.end() && place->key() == variable.key()) {
    place->value = value;
    if (value == 0) world.variables.erase(place);
    return true;
  }
  if (value == 0) return true;
  if (world.variables.size() >= max_variables || index_of(variable.name) >= max_variable_names ||
      !is_variable_name(name))
    return false;
  if (index_of(variable.name) == world.variable_names.size())
    world.variable_names.emplace_back(name);
  world.variables.insert(place, variable);
  return true;
}

bool is_variable_name(std::string_view name) {
  return !name.empty() && name.size() <= max_variable_name_bytes && printable(name) == name;
}

}  // namespace fracas
