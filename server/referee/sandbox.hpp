// A Lua state with no way to the machine, and with a budget of time and memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <lua.hpp>

#include "shared/base/fault.hpp"
#include "shared/pack/pack.hpp"

namespace fracas::lua {

inline constexpr std::size_t max_string_bytes = 1024;
// Of one table or stack. Many of Lua's instructions take as long as one of those is large.
inline constexpr std::size_t max_block_bytes = 512 << 10;

struct Budget {
  std::int64_t instructions = 0;
  std::int64_t bytes = 0;  // allocated, whether or not they are freed again
  // Instructions bound nearly all work, and do so alike on every machine. This catches the rest.
  Duration time{};
};

class Sandbox {
 public:
  explicit Sandbox(const Script& script);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() = default;

  static Sandbox& of(lua_State* lua);

  // Whatever touches Lua goes into `work`, where an error of Lua's is caught.
  [[nodiscard]] tl::expected<void, Fault> run(Budget budget,
                                              const std::function<void(lua_State*)>& work);
  bool has_run_out_of_time() const { return out_of_time_; }

  // These are for `work`.
  // Runs the script's file afresh, and pushes its globals. So nothing lasts from call to call.
  void push_globals();
  // Counts work that is done in C++ against the budget.
  void charge(std::size_t instructions);
  void print(std::string line);

  std::vector<std::string>& printed() { return printed_; }

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void interrupt(lua_State* lua, lua_Debug* where);
  static int note_line(lua_State* lua);
  void load();
  Fault fault_of(std::string_view message) const;

  const Script& script_;
  Budget left_;
  Duration deadline_{};
  std::size_t bytes_held_ = 0;
  const char* breach_ = nullptr;  // of the limits on memory, until the next instruction reports it
  bool is_running_ = false;
  bool out_of_time_ = false;
  int line_ = 0;
  int chunk_ = LUA_NOREF;
  int globals_metatable_ = LUA_NOREF;
  std::vector<std::string> printed_;
  // The last member, since closing it calls `allocate`.
  std::unique_ptr<lua_State, decltype(&lua_close)> lua_{nullptr, lua_close};
};

// Raises an error of Lua's, at the script's line.
[[noreturn]] void raise(lua_State* lua, const std::string& cause);

}  // namespace fracas::lua
