#include "shared/base/diagnostics.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include <spdlog/spdlog.h>

#include "shared/base/ids.hpp"
#include "shared/base/text.hpp"
#include "shared/base/time.hpp"

namespace fracas {
namespace {

constexpr std::array spdlog_levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                   spdlog::level::err};

// How many lines of this format were left out before this one; none if this one is left out too.
std::optional<std::uint64_t> take_turn(const char* format) {
  struct Quiet {
    Instant until;
    std::uint64_t left_out = 0;
  };
  static std::mutex mutex;
  static std::map<const char*, Quiet> formats;

  const Instant now = std::chrono::steady_clock::now();
  const std::scoped_lock lock{mutex};
  Quiet& quiet = formats[format];
  if (now >= quiet.until) return std::exchange(quiet, {now + diagnostic_quiet_time}).left_out;
  ++quiet.left_out;
  return std::nullopt;
}

}  // namespace

void silence_diagnostics_below(Severity least) {
  spdlog::set_level(spdlog_levels[index_of(least)]);
}

void diagnostic_text(Severity severity, About about, std::string_view text) {
  const auto level = spdlog_levels[index_of(severity)];
  if (!spdlog::should_log(level)) return;
  const std::string line = printable(about.room) + diagnostic_separator + printable(about.player) +
                           diagnostic_separator + printable(text);
  spdlog::default_logger_raw()->log(level, spdlog::string_view_t{line});
}

void diagnostic_text_rarely(Severity severity, About about, fmt::string_view format,
                            fmt::format_args arguments) {
  const auto left_out = take_turn(format.data());
  if (!left_out) return;
  std::string text = fmt::vformat(format, arguments);
  if (*left_out > 0) text += fmt::format(" (and {} more like it)", *left_out);
  diagnostic_text(severity, about, text);
}

}  // namespace fracas
