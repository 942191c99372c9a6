#include "server/referee/call.hpp"

#include <bit>
#include <utility>

#include "server/referee/api.hpp"

namespace fracas::lua {
namespace {

// Its address is a key of Lua's registry.
constexpr char ruling_key = 0;

const Incident* incident_about(const Call& call, EntityId id) {
  const std::vector<Incident>& incidents = call.world().incidents;
  call.charge(incidents.size() / 4);
  const auto found = std::ranges::find_if(incidents, [&](const Incident& incident) {
    return incident.actor == id || incident.target == id;
  });
  return found == incidents.end() ? nullptr : &*found;
}

template <typename Id>
void push_id(lua_State* lua, Id id, Handle::Type type) {
  push(lua, id == Id::none ? Handle{} : Handle{static_cast<std::uint32_t>(id), type});
}

}  // namespace

void push(lua_State* lua, Handle handle) {
  if (handle.type == Handle::Type::none) {
    lua_pushnil(lua);
  } else {
    lua_pushlightuserdata(lua, std::bit_cast<void*>(handle));
  }
}

void push(lua_State* lua, EntityId entity) { push_id(lua, entity, Handle::Type::entity); }
void push(lua_State* lua, Team team) { push_id(lua, team, Handle::Type::team); }
void push(lua_State* lua, ZoneId zone) { push_id(lua, zone, Handle::Type::zone); }
void push(lua_State* lua, bool truth) { lua_pushboolean(lua, truth ? 1 : 0); }
void push(lua_State* lua, std::int64_t number) { lua_pushinteger(lua, number); }
void push(lua_State* lua, std::int32_t number) { lua_pushinteger(lua, number); }
void push(lua_State* lua, Fixed length) { lua_pushinteger(lua, floor_divide(length, pixels(1))); }
void push(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

void attach(lua_State* lua, Ruling& ruling) {
  lua_pushlightuserdata(lua, &ruling);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &ruling_key);
}

Call::Call(lua_State* lua) : lua_(lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &ruling_key);
  ruling_ = static_cast<Ruling*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  if (!ruling_) refuse("this is only for use inside a handler");
  constexpr std::size_t usual_cost = 4;
  charge(usual_cost);
}

void Call::expected(int index, std::string_view what) const {
  const std::string given = handle(index).type == Handle::Type::none ? luaL_typename(lua_, index)
                                                                     : describe_handle(lua_, index);
  refuse(fmt::format("expected {}, and got {}{}", what, given,
                     index == 1 ? "; call a method with a colon" : ""));
}

Handle Call::handle(int index) const {
  return lua_islightuserdata(lua_, index) ? std::bit_cast<Handle>(lua_touserdata(lua_, index))
                                          : Handle{};
}

void Call::require(int index, Handle::Type type, std::string_view what) const {
  if (handle(index).type != type) expected(index, what);
}

EntityId Call::entity(int index) const {
  require(index, Handle::Type::entity, "an entity");
  return EntityId{handle(index).id};
}

EntityId Call::character(int index) const {
  require(index, Handle::Type::entity, "a player");
  if (kind_of(entity(index)) != pack().player_kind) expected(index, "a player");
  return entity(index);
}

Team Call::team(int index) const {
  require(index, Handle::Type::team, "a team, such as match.teams[1]");
  return static_cast<Team>(handle(index).id);
}

ZoneId Call::zone(int index) const {
  require(index, Handle::Type::zone, "a zone");
  return static_cast<ZoneId>(handle(index).id);
}

Holder Call::player_or_team(int index) const {
  if (!has(index)) return {};
  if (handle(index).type == Handle::Type::team) return {.team = team(index)};
  require(index, Handle::Type::entity, "a player or a team");
  return {entity(index)};
}

std::int32_t Call::whole(int index, std::int32_t least, std::int32_t most) const {
  if (lua_type(lua_, index) != LUA_TNUMBER) expected(index, "a whole number");
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(lua_, index, &is_whole);
  if (is_whole == 0)
    refuse(fmt::format("{} is no whole number; divide with //, or use math.floor",
                       lua_tonumber(lua_, index)));
  if (number < least || number > most)
    refuse(fmt::format("{} is not between {} and {}", number, least, most));
  return static_cast<std::int32_t>(number);
}

std::string_view Call::text(int index) const {
  if (lua_type(lua_, index) != LUA_TSTRING) expected(index, "a name in quotes");
  std::size_t size = 0;
  const char* first = lua_tolstring(lua_, index, &size);
  return {first, size};
}

Vec Call::point(int index) const {
  constexpr std::int32_t reach = farthest.units / units_per_pixel;
  if (handle(index).type == Handle::Type::zone)
    return ruling_->map().zone(zone(index))->box.centre();
  if (handle(index).type == Handle::Type::entity) return position_of(entity(index));
  if (lua_type(lua_, index) != LUA_TNUMBER) expected(index, "an entity, a zone, or x and y");
  const std::int32_t x = whole(index, -reach, reach);
  return pixels(x, whole(index + 1, -reach, reach));
}

const Entity* Call::find(EntityId id) const {
  const Entity* found = find_entity(world(), id);
  return found && !found->removed ? found : nullptr;
}

const Player* Call::find_player_of(EntityId id) const {
  const Entity* found = find(id);
  return found && found->kind == pack().player_kind ? find_player(world(), found->player) : nullptr;
}

KindId Call::kind_of(EntityId id) const {
  if (const Entity* found = find_entity(world(), id)) return found->kind;
  const Incident* incident = incident_about(*this, id);
  if (!incident) return KindId::none;
  return incident->actor == id ? incident->actor_kind : incident->target_kind;
}

Vec Call::position_of(EntityId id) const {
  if (const Entity* found = find_entity(world(), id)) return found->position;
  const Incident* incident = incident_about(*this, id);
  return incident ? incident->at : Vec{};
}

void Call::decide(Event event) const {
  constexpr std::size_t usual_cost = 20;
  charge(usual_cost);
  if (!ruling_->add(std::move(event)))
    refuse(fmt::format("the script made more than the limit of {} decisions in one tick",
                       ruling_->most_decisions()));
}

}  // namespace fracas::lua
