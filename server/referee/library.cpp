#include "server/referee/library.hpp"

#include <array>
#include <bit>

#include "server/referee/api.hpp"
#include "server/referee/sandbox.hpp"

namespace fracas::lua {
namespace {

// What is written in Lua counts against the budget of instructions by itself.
constexpr std::string_view library_source = R"lua(
local base, math, string, table, ours = ...
local error, next, select, type = base.error, base.next, base.select, base.type

local function pick(from, names, into)
  for name in string.gmatch(names, "%S+") do into[name] = from[name] end
  return into
end

local function read_only(functions)
  local function refuse() error("a library can't be changed") end
  return base.setmetatable({}, { __index = functions, __newindex = refuse })
end

local function need_table(value, name)
  if type(value) ~= "table" then error(name .. " needs a table, and got " .. ours.tostring(value)) end
end

-- A merge sort: it is stable, and Lua's own may choose its pivots by the clock.
local function sort(list, less)
  need_table(list, "table.sort")
  less = less or function(a, b) return a < b end
  local count, from, to, width = #list, list, {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      local left, right = first, first + width
      local middle, last = math.min(right, count + 1), math.min(first + 2 * width - 1, count)
      for place = first, last do
        if left < middle and (right > last or not less(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for place = 1, from == list and 0 or count do list[place] = from[place] end
end

local ranks = { number = 1, string = 2, boolean = 3, userdata = 4 }

local function comes_first(a, b)
  local rank, other = ranks[type(a)], ranks[type(b)]
  if rank ~= other then return rank < other end
  if rank == ranks.userdata then return ours.order_of(a) < ours.order_of(b) end
  if rank == ranks.boolean then return b and not a end
  return a < b
end

-- Lua's own order differs from run to run.
local function pairs(fields)
  need_table(fields, "pairs")
  local keys, count, is_list = {}, 0, true
  for key in next, fields do
    if not ranks[type(key)] then error("pairs can't order keys that are tables or functions") end
    count = count + 1
    keys[count], is_list = key, is_list and key == count
  end
  if not is_list then sort(keys, comes_first) end
  local place = 0
  return function()
    repeat place = place + 1 until place > count or fields[keys[place]] ~= nil
    if place <= count then return keys[place], fields[keys[place]] end
  end
end

local function insert(list, ...)
  need_table(list, "table.insert")
  local place, value = ...
  if select("#", ...) < 2 then place, value = #list + 1, place end
  if place < 1 or place > #list + 1 then error("table.insert: the position is out of bounds") end
  for from = #list, place, -1 do list[from + 1] = list[from] end
  list[place] = value
end

local function remove(list, place)
  need_table(list, "table.remove")
  local count = #list
  place = place or count
  if place < 1 or place > count then return nil end
  local value = list[place]
  for to = place, count do list[to] = list[to + 1] end
  return value
end

local function concat(list, between)
  need_table(list, "table.concat")
  local text = ""
  for place = 1, #list do text = text .. (place > 1 and between or "") .. list[place] end
  return text
end

local function unpack(list)
  need_table(list, "table.unpack")
  if #list > 256 then error("table.unpack takes at most 256 values") end
  return table.unpack(list)
end

local function rep(text, count, between)
  local parts = {}
  for place = 1, count do parts[place] = text end
  return concat(parts, between)
end

-- No address may show.
local function format(layout, ...)
  local values = table.pack(...)
  for place = 1, values.n do
    if type(values[place]) ~= "number" then values[place] = ours.tostring(values[place]) end
  end
  for conversion in string.gmatch(layout, "%%[^%a%%]*([%a%%])") do
    if conversion == "p" then error("string.format has no %p here") end
  end
  return string.format(layout, table.unpack(values, 1, values.n))
end

local strings = pick(string, "byte char len lower reverse sub upper", { format = format, rep = rep })
base.getmetatable("").__index = strings

return pick(base, "assert error ipairs select tonumber type", {
  pairs = pairs,
  print = ours.print,
  tostring = ours.tostring,
  math = read_only(pick(math, "abs atan ceil cos floor fmod huge max maxinteger min mininteger " ..
    "pi sin sqrt tointeger type", { random = ours.random })),
  string = read_only(strings),
  table = read_only({ concat = concat, insert = insert, remove = remove, sort = sort, unpack = unpack }),
})
)lua";

std::string text_of(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type == LUA_TLIGHTUSERDATA) return describe_handle(lua, index);
  if (type == LUA_TTABLE || type == LUA_TFUNCTION) return luaL_typename(lua, index);
  std::string text = luaL_tolstring(lua, index, nullptr);
  lua_pop(lua, 1);
  return text;
}

int to_string(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushstring(lua, text_of(lua, 1).c_str());
  return 1;
}

int print(lua_State* lua) {
  std::string line;
  for (int index = 1; index <= lua_gettop(lua) && line.size() < max_string_bytes; ++index)
    line += (index > 1 ? " " : "") + text_of(lua, index);
  Sandbox::of(lua).charge(line.size() / 8);
  Sandbox::of(lua).print(std::move(line));
  return 0;
}

int order_of(lua_State* lua) {
  lua_pushinteger(lua, std::bit_cast<lua_Integer>(lua_touserdata(lua, 1)));
  return 1;
}

}  // namespace

void push_library(lua_State* lua) {
  install_handles(lua);
  if (luaL_loadbufferx(lua, library_source.data(), library_source.size(),
                       library_chunk_name.begin(), "t") != LUA_OK)
    lua_error(lua);
  for (const lua_CFunction open : {luaopen_base, luaopen_math, luaopen_string, luaopen_table}) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
  }
  constexpr std::array<luaL_Reg, 5> ours{{{"tostring", to_string},
                                          {"print", print},
                                          {"order_of", order_of},
                                          {"random", draw_random},
                                          {}}};
  lua_newtable(lua);
  luaL_setfuncs(lua, ours.data(), 0);
  lua_call(lua, 5, 1);
}

}  // namespace fracas::lua
