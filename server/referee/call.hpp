// One call from a script into the API: its arguments, checked, and its result.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lua.hpp>

#include "server/referee/ruling.hpp"
#include "server/referee/sandbox.hpp"

namespace fracas::lua {

// A script knows a thing by its id alone, as a light userdata. That needs no memory, can't dangle,
// and compares as it should.
struct Handle {
  enum class Type : std::uint32_t {
    none,
    match,
    team,
    entity,
    zone,
    match_variables,
    team_variables,
    entity_variables
  };
  std::uint32_t id = 0;
  Type type = Type::none;
};

// Nil for an id that is `none`.
void push(lua_State* lua, Handle handle);
void push(lua_State* lua, EntityId entity);
void push(lua_State* lua, Team team);
void push(lua_State* lua, ZoneId zone);
void push(lua_State* lua, bool truth);
void push(lua_State* lua, std::int64_t number);
void push(lua_State* lua, std::int32_t number);
void push(lua_State* lua, Fixed length);
void push(lua_State* lua, std::string_view text);

template <typename Value>
void push(lua_State* lua, const std::vector<Value>& list) {
  Sandbox::of(lua).charge(list.size());
  lua_createtable(lua, static_cast<int>(list.size()), 0);
  for (lua_Integer place = 0; const Value& value : list) {
    push(lua, value);
    lua_rawseti(lua, -2, ++place);
  }
}

// From now on calls are about this ruling.
void attach(lua_State* lua, Ruling& ruling);

// Arguments count from 1, which is the thing before the colon. A wrong one raises an error.
class Call {
 public:
  explicit Call(lua_State* lua);

  Ruling& ruling() const { return *ruling_; }
  const World& world() const { return ruling_->world(); }
  const Pack& pack() const { return ruling_->pack(); }
  lua_State* lua() const { return lua_; }

  bool has(int index) const { return !lua_isnoneornil(lua_, index); }
  // Of type `none` if it is no handle.
  Handle handle(int index) const;
  void require(int index, Handle::Type type, std::string_view what) const;
  EntityId entity(int index) const;
  EntityId entity_or_none(int index) const { return has(index) ? entity(index) : EntityId::none; }
  EntityId character(int index) const;
  Team team(int index) const;
  ZoneId zone(int index) const;
  // A player or a team; or with nil, neither.
  Holder player_or_team(int index) const;
  std::int32_t whole(int index, std::int32_t least = INT32_MIN,
                     std::int32_t most = INT32_MAX) const;
  std::string_view text(int index) const;
  // Two numbers, or an entity or a zone.
  Vec point(int index) const;

  template <typename Id, typename Named>
  Id named(int index, std::string_view what, const std::vector<Named>& list) const {
    charge(list.size() / 4);
    if (const std::optional<Id> id = find_named<Id>(list, text(index))) return *id;
    std::vector<std::string> known(list.size());
    std::ranges::transform(list, known.begin(), &Named::name);
    refuse(unknown_word(what, text(index), known));
  }

  // Null once it has gone.
  const Entity* find(EntityId id) const;
  // Null too for what is no player's character.
  const Player* find_player_of(EntityId id) const;
  // These two are also known of an entity that has just gone.
  KindId kind_of(EntityId id) const;
  Vec position_of(EntityId id) const;

  void decide(Event event) const;
  void decide(const fracas::decide::Verb& verb) const { decide({.action = Decision{verb}}); }
  void charge(std::size_t instructions) const { Sandbox::of(lua_).charge(instructions); }

  [[noreturn]] void refuse(const std::string& cause) const { raise(lua_, cause); }
  [[noreturn]] void expected(int index, std::string_view what) const;

 private:
  lua_State* lua_;
  Ruling* ruling_ = nullptr;
};

}  // namespace fracas::lua
