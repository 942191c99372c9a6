// The part of Lua's standard library that a script gets. Left out is whatever reaches the machine,
// lasts from call to call, differs from run to run, or could take long without being counted.
#pragma once

#include <string_view>

#include <lua.hpp>

namespace fracas::lua {

inline constexpr std::string_view library_chunk_name = "=library";

// Pushes a table of globals, none of which a script can alter.
void push_library(lua_State* lua);

}  // namespace fracas::lua
