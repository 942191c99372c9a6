// Where diagnostics go: to standard error, as text for people or as JSON lines for machines.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "shared/base/diagnostics.hpp"

namespace fracas {

enum class DiagnosticsFormat { text, json };

// While nobody reads standard error, the oldest lines past these are dropped, and no tick waits.
inline constexpr std::size_t most_waiting_diagnostics = 4096;

// Sends spdlog's default logger through a thread of its own for as long as it lives.
class DiagnosticsOutput {
 public:
  DiagnosticsOutput();
  DiagnosticsOutput(const DiagnosticsOutput&) = delete;
  DiagnosticsOutput& operator=(const DiagnosticsOutput&) = delete;
  ~DiagnosticsOutput();
};

void style_diagnostics(DiagnosticsFormat format, Severity least);

// One line straight to standard error, as an error. It allocates nothing.
void print_error(std::string_view words);
// The same, and then the process ends at once with status 1, even if that line can't be written.
[[noreturn]] void exit_with_last_words(std::string_view words);

// `payload` is what `diagnostic` gave to spdlog. The line ends with a newline.
[[nodiscard]] std::string diagnostic_line(DiagnosticsFormat format,
                                          std::chrono::system_clock::time_point time,
                                          std::string_view level, std::string_view payload);

}  // namespace fracas
