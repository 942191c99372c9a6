// What the tool prints. No text from a log can steer the terminal through these.
#pragma once

#include <span>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "server/replay/commands.hpp"
#include "shared/log/index.hpp"

namespace fracas::replay {

using Json = nlohmann::ordered_json;

// A line each.
void print_line(std::string_view text);
void print_json(const Json& value);
void warn(std::string_view text);

// Says that `arguments.output` was written, and of which ticks.
Check announce(const Arguments& arguments, Tick first, Tick last);

// False once the reader has gone away, as `head` does.
[[nodiscard]] bool output_is_wanted();
// For a reader that is waiting. It gives the same answer.
[[nodiscard]] bool flush_output();

[[nodiscard]] Json flaws_as_json(std::span<const logfile::Flaw> flaws);
void warn_of(std::span<const logfile::Flaw> flaws);

// A bar that shows how far long work has come, where standard error is a terminal.
class Progress {
 public:
  explicit Progress(std::size_t steps);
  Progress(Tick first, Tick last);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void reach(std::size_t steps);
  void reach(Tick tick);

 private:
  Tick first_;
  std::size_t steps_;
  Instant began_ = std::chrono::steady_clock::now();
  Instant next_showing_;
};

}  // namespace fracas::replay
