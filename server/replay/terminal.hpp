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

[[nodiscard]] Json flaws_as_json(std::span<const logfile::Flaw> flaws);
void warn_of(std::span<const logfile::Flaw> flaws);

// How far long work has come, where standard error is a terminal.
class Progress {
 public:
  Progress(Tick first, Tick last);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void reach(Tick tick);

 private:
  Tick first_;
  Tick last_;
  Instant next_showing_;
  bool shown_ = false;
};

}  // namespace fracas::replay
