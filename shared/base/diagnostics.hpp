// What a server tells its operator, a line at a time. Any text is safe in any place: it can neither
// start another line nor steer a terminal. Any thread may call these.
#pragma once

#include <chrono>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace fracas {

enum class Severity { debug, info, warning, error };

// What a line is about. Each may be empty.
struct About {
  std::string_view room;
  std::string_view player;
};

// Lines go to spdlog's default logger as room, player and text, with this between them.
inline constexpr char diagnostic_separator = '\x1f';
inline constexpr std::chrono::seconds diagnostic_quiet_time{10};

void silence_diagnostics_below(Severity least);

void diagnostic_text(Severity severity, About about, std::string_view text);
void diagnostic_text_rarely(Severity severity, About about, fmt::string_view format,
                            fmt::format_args arguments);

template <typename... Arguments>
void diagnostic(Severity severity, About about, fmt::format_string<Arguments...> format,
                Arguments&&... arguments) {
  diagnostic_text(severity, about, fmt::format(format, std::forward<Arguments>(arguments)...));
}

// For what a stranger can cause at will: one line for each `format` in the quiet time, and the next
// one says how many were left out.
template <typename... Arguments>
void diagnostic_rarely(Severity severity, About about, fmt::format_string<Arguments...> format,
                       Arguments&&... arguments) {
  diagnostic_text_rarely(severity, about, format, fmt::make_format_args(arguments...));
}

}  // namespace fracas
