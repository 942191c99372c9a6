#include "server/referee/api.hpp"

#include <optional>

#include "shared/pack/limits.hpp"

namespace fracas::lua {
namespace {

using Type = Handle::Type;

std::optional<Holder> holder_of(Handle handle) {
  if (handle.type == Type::match_variables) return Holder{};
  if (handle.type == Type::team_variables) return Holder{.team = static_cast<Team>(handle.id)};
  if (handle.type == Type::entity_variables) return Holder{EntityId{handle.id}};
  return std::nullopt;
}

std::int32_t read_variable(const Call& call, Holder holder) {
  call.charge(call.world().variable_names.size() / 4);
  return variable_of(call.world(), holder, call.text(2));
}

std::array<std::span<const Member>, 2> members_of(const Call& call) {
  const Type type = call.handle(1).type;
  if (type == Type::match) return {match_members()};
  if (type == Type::team) return {team_members()};
  if (type == Type::zone) return {zone_members()};
  return {entity_members(), player_members()};
}

int read_member(lua_State* lua) {
  const Call call{lua};
  if (const std::optional<Holder> holder = holder_of(call.handle(1))) {
    push(lua, read_variable(call, *holder));
    return 1;
  }
  const std::string_view name = call.text(2);
  for (const auto members : members_of(call)) {
    const auto member = std::ranges::find(members, name, &Member::name);
    if (member == members.end()) continue;
    if (!member->is_method) return member->function(lua);
    lua_pushcfunction(lua, member->function);
    return 1;
  }
  std::vector<std::string> known;
  for (const auto members : members_of(call)) {
    for (const Member& member : members) known.emplace_back(member.name);
  }
  call.refuse(
      fmt::format("{} has an {}", describe_handle(lua, 1), unknown_word("field", name, known)));
}

int write_member(lua_State* lua) {
  const Call call{lua};
  const std::optional<Holder> holder = holder_of(call.handle(1));
  if (!holder)
    call.refuse(fmt::format("the fields of {} can't be set; call a method, or use vars",
                            describe_handle(lua, 1)));
  const std::int32_t value = call.has(3) ? call.whole(3) : 0;
  if (read_variable(call, *holder) == value ||
      (holder->entity != EntityId::none && !call.find(holder->entity)))
    return 0;
  if (!is_variable_name(call.text(2)))
    call.refuse(fmt::format("a variable's name must be plain text of 1 to {} bytes",
                            max_variable_name_bytes));
  call.decide({.action = Decision{decide::SetVariable{*holder, value}, std::string{call.text(2)}}});
  if (read_variable(call, *holder) != value) {
    call.refuse(
        fmt::format("the match has more than the limit of {} variables, or of {} names for them",
                    max_variables, max_variable_names));
  }
  return 0;
}

}  // namespace

void install_handles(lua_State* lua) {
  // All light userdata share one metatable.
  constexpr std::array<luaL_Reg, 3> events{
      {{"__index", read_member}, {"__newindex", write_member}, {}}};
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  luaL_setfuncs(lua, events.data(), 0);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

std::string describe_handle(lua_State* lua, int index) {
  const Call call{lua};
  const Handle handle = call.handle(index);
  if (handle.type == Type::match) return "the match";
  if (handle.type == Type::team) return fmt::format("team {}", handle.id);
  if (handle.type == Type::zone) {
    const Zone& zone = *call.ruling().map().zone(call.zone(index));
    return call.pack()[zone.zone_class].name + (zone.name.empty() ? "" : " " + zone.name);
  }
  if (handle.type != Type::entity) return "vars";
  const EntityId id = call.entity(index);
  if (const std::string_view name = name_of(call.world(), id); !name.empty())
    return std::string{name};
  const KindId kind = call.kind_of(id);
  return fmt::format("{} {}", kind == KindId::none ? "entity" : call.pack()[kind].name, handle.id);
}

int draw_random(lua_State* lua) {
  const Call call{lua};
  const std::uint64_t drawn = call.ruling().random().next();
  if (!call.has(1)) {
    lua_pushnumber(lua, static_cast<double>(drawn >> 11U) * 0x1p-53);
    return 1;
  }
  const std::int64_t least = call.has(2) ? call.whole(1) : 1;
  const std::int64_t most = call.whole(call.has(2) ? 2 : 1);
  if (most < least) call.refuse(fmt::format("there is no number from {} to {}", least, most));
  push(lua,
       least + static_cast<std::int64_t>(drawn % static_cast<std::uint64_t>(most - least + 1)));
  return 1;
}

}  // namespace fracas::lua
