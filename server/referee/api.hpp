// What a script can read and do. docs/fracas.d.lua describes each member.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "server/referee/call.hpp"

namespace fracas::lua {

struct Member {
  std::string_view name;
  lua_CFunction function = nullptr;
  bool is_method = false;
};

// `Function` takes a call, and returns a value for the script or nothing.
template <typename Function>
int invoke(lua_State* lua) {
  const Call call{lua};
  if constexpr (std::is_void_v<std::invoke_result_t<Function, const Call&>>) {
    Function{}(call);
    return 0;
  } else {
    push(lua, Function{}(call));
    return 1;
  }
}

template <typename Function>
constexpr Member field(std::string_view name, Function /*read*/) {
  return {name, invoke<Function>};
}

template <typename Function>
constexpr Member method(std::string_view name, Function /*act*/) {
  return {name, invoke<Function>, true};
}

// match_api.cpp
[[nodiscard]] std::span<const Member> match_members();
[[nodiscard]] std::span<const Member> team_members();
[[nodiscard]] std::span<const Member> zone_members();
// entity_api.cpp. A player has both.
[[nodiscard]] std::span<const Member> entity_members();
[[nodiscard]] std::span<const Member> player_members();

// Gives every handle its members.
void install_handles(lua_State* lua);
[[nodiscard]] std::string describe_handle(lua_State* lua, int index);
// math.random, from the match's seed.
int draw_random(lua_State* lua);

}  // namespace fracas::lua
