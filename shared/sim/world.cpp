#include "shared/sim/world.hpp"

#include <algorithm>
#include <cassert>

namespace fracas {
namespace {

template <typename Records, typename Id, typename Key>
auto* find_sorted(Records& records, Id id, Key key) {
  const auto found = std::ranges::lower_bound(records, id, {}, key);
  return found != records.end() && (*found).*key == id ? &*found : nullptr;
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

}  // namespace fracas
