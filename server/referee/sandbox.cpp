#include "server/referee/sandbox.hpp"

#include <charconv>
#include <cstdlib>
#include <new>
#include <utility>

#include "server/referee/library.hpp"
#include "shared/platform/process.hpp"

namespace fracas::lua {
namespace {

constexpr int instructions_between_checks = 250;
constexpr std::size_t most_bytes_held = 256 << 20;
constexpr std::size_t most_lines_printed = 32;
// About what Lua adds to the bytes of a string.
constexpr std::size_t string_header_bytes = 32;
// Lua's messages begin with this name, without its mark, and a line.
constexpr std::string_view chunk_name = "=script";
constexpr const char* too_long = "the script ran too long for one tick; is there an endless loop?";

}  // namespace

Sandbox::Sandbox(const Script& script) : script_(script) {
  lua_.reset(lua_newstate(allocate, this));
  if (!lua_) throw std::bad_alloc{};
}

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

// Lua names no line when an allocation fails. So one past the budget succeeds, and the next
// instruction fails for it.
void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  const bool is_string = !block && old_size == LUA_TSTRING;
  if (!block) old_size = 0;
  if (size > old_size && sandbox.bytes_held_ + size > most_bytes_held) return nullptr;
  if (size > old_size && sandbox.is_running_ && !sandbox.breach_) {
    sandbox.left_.bytes -= static_cast<std::int64_t>(size - old_size);
    if (sandbox.left_.bytes < 0 || size > max_block_bytes)
      sandbox.breach_ = "the script used too much memory for one tick";
    if (is_string && size > max_string_bytes + string_header_bytes)
      sandbox.breach_ = "a string is longer than the limit of 1024 bytes";
    if (sandbox.breach_) lua_sethook(sandbox.lua_.get(), interrupt, LUA_MASKCOUNT, 1);
  }
  // NOLINTBEGIN(cppcoreguidelines-no-malloc): Lua asks for realloc
  void* moved = size == 0 ? nullptr : std::realloc(block, size);
  if (size == 0) std::free(block);
  // NOLINTEND(cppcoreguidelines-no-malloc)
  if (moved || size == 0) sandbox.bytes_held_ += size - old_size;
  return moved;
}

void Sandbox::interrupt(lua_State* lua, lua_Debug* /*where*/) {
  Sandbox& sandbox = of(lua);
  if (sandbox.breach_) raise(lua, sandbox.breach_);
  sandbox.charge(instructions_between_checks);
}

void Sandbox::charge(std::size_t instructions) {
  constexpr std::int64_t between_looks_at_the_clock = 1000;
  const std::int64_t before = left_.instructions;
  left_.instructions -= static_cast<std::int64_t>(instructions);
  if (left_.instructions < 0) raise(lua_.get(), too_long);
  if (before / between_looks_at_the_clock == left_.instructions / between_looks_at_the_clock)
    return;
  // Reading the clock is a call to the system, which a short script never pays for.
  const Duration now = thread_time();
  if (deadline_ == Duration{}) deadline_ = now + left_.time;
  out_of_time_ = now > deadline_;
  if (out_of_time_) raise(lua_.get(), too_long);
}

void Sandbox::print(std::string line) {
  if (printed_.size() < most_lines_printed) printed_.push_back(std::move(line));
}

// The innermost line of the script's own, whether it failed in our library or in the API.
int Sandbox::note_line(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source != chunk_name) continue;
    of(lua).line_ = frame.currentline;
    break;
  }
  return 1;
}

Fault Sandbox::fault_of(std::string_view message) const {
  Fault fault{{script_.file, line_}};
  for (const std::string_view name : {chunk_name, library_chunk_name}) {
    const std::size_t end = message.find(": ");
    if (!message.starts_with(fmt::format("{}:", name.substr(1))) || end == std::string_view::npos)
      continue;
    if (name == chunk_name)
      std::from_chars(message.data() + name.size(), message.data() + end, fault.place.line);
    message.remove_prefix(end + 2);
  }
  fault.cause = message.substr(0, max_string_bytes);
  return fault;
}

void Sandbox::load() {
  lua_State* lua = lua_.get();
  lua_createtable(lua, 0, 1);
  push_library(lua);
  lua_setfield(lua, -2, "__index");
  globals_metatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);

  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string_view source = script_.source;
  if (source.starts_with(byte_order_mark)) source.remove_prefix(byte_order_mark.size());
  if (source.find('\0') != std::string_view::npos)
    raise(lua, "this is not UTF-8 text; save it as that");
  // Text only: Lua trusts bytecode.
  if (luaL_loadbufferx(lua, source.data(), source.size(), chunk_name.begin(), "t") != LUA_OK)
    lua_error(lua);
  chunk_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Sandbox::push_globals() {
  lua_State* lua = lua_.get();
  lua_createtable(lua, 0, 8);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, globals_metatable_);
  lua_setmetatable(lua, -2);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, chunk_);
  lua_pushvalue(lua, -2);
  lua_setupvalue(lua, -2, 1);
  lua_call(lua, 0, 0);
}

tl::expected<void, Fault> Sandbox::run(Budget budget, const std::function<void(lua_State*)>& work) {
  lua_State* lua = lua_.get();
  left_ = budget;
  deadline_ = {};
  breach_ = nullptr;
  out_of_time_ = false;
  line_ = 0;
  std::function<void()> guarded = [&] {
    if (chunk_ == LUA_NOREF) load();
    is_running_ = true;
    lua_sethook(lua, interrupt, LUA_MASKCOUNT, instructions_between_checks);
    work(lua);
    if (breach_) raise(lua, breach_);
  };
  lua_settop(lua, 0);
  lua_pushcfunction(lua, note_line);
  lua_pushcfunction(lua, [](lua_State* inner) {
    (*static_cast<std::function<void()>*>(lua_touserdata(inner, 1)))();
    return 0;
  });
  lua_pushlightuserdata(lua, &guarded);
  const int status = lua_pcall(lua, 1, 0, 1);
  is_running_ = false;
  lua_sethook(lua, nullptr, 0, 0);
  if (status == LUA_OK) return {};
  return tl::unexpected(fault_of(lua_type(lua, -1) == LUA_TSTRING
                                     ? lua_tostring(lua, -1)
                                     : "the script raised an error that is no text"));
}

void raise(lua_State* lua, const std::string& cause) {
  lua_pushlstring(lua, cause.data(), cause.size());
  lua_error(lua);
  std::abort();  // `lua_error` doesn't return, but isn't declared so
}

}  // namespace fracas::lua
