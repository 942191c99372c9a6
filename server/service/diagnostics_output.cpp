#include "server/service/diagnostics_output.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <spdlog/async.h>
#include <spdlog/formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "shared/base/text.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/signals.hpp"

namespace fracas {
namespace {

// systemd takes a priority from the start of each line.
std::string_view priority_of(spdlog::level::level_enum level) {
  static const bool is_wanted = reader_of_standard_error() == ErrorReader::systemd;
  constexpr std::array priorities{"<7>", "<7>", "<6>", "<4>", "<3>", "<2>"};
  return is_wanted ? priorities.at(static_cast<std::size_t>(level)) : "";
}

class DiagnosticsFormatter : public spdlog::formatter {
 public:
  explicit DiagnosticsFormatter(DiagnosticsFormat format) : format_{format} {}

  void format(const spdlog::details::log_msg& message, spdlog::memory_buf_t& out) override {
    const auto level = spdlog::level::to_string_view(message.level);
    out.append(priority_of(message.level));
    out.append(diagnostic_line(format_, message.time, {level.data(), level.size()},
                               {message.payload.data(), message.payload.size()}));
  }

  std::unique_ptr<formatter> clone() const override {
    return std::make_unique<DiagnosticsFormatter>(format_);
  }

 private:
  DiagnosticsFormat format_;
};

std::string take_field(std::string_view& payload) {
  const std::size_t end = payload.find(diagnostic_separator);
  if (end == std::string_view::npos) return {};
  const std::string_view field = payload.substr(0, end);
  payload.remove_prefix(end + 1);
  return printable(field);
}

}  // namespace

DiagnosticsOutput::DiagnosticsOutput() {
  spdlog::init_thread_pool(most_waiting_diagnostics, 1);
  spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("fracas"));
  style_diagnostics(DiagnosticsFormat::text, Severity::info);
}

DiagnosticsOutput::~DiagnosticsOutput() {
  // Held until its thread is joined: TSan can't see the library's own counting of references.
  const auto logger = spdlog::default_logger();
  spdlog::shutdown();
}

void print_error(std::string_view words) {
  std::array<char, 16 << 10> line{};
  char* end = fmt::format_to_n(line.data(), line.size() - 1, "{}fracas-server: {}",
                               priority_of(spdlog::level::err), words)
                  .out;
  *end++ = '\n';
  write_to_standard_error({line.data(), end});
}

void exit_with_last_words(std::string_view words) {
  exit_within(std::chrono::seconds{1});
  print_error(words);
  std::_Exit(EXIT_FAILURE);
}

void style_diagnostics(DiagnosticsFormat format, Severity least) {
  spdlog::set_formatter(std::make_unique<DiagnosticsFormatter>(format));
  silence_diagnostics_below(least);
}

std::string diagnostic_line(DiagnosticsFormat format, std::chrono::system_clock::time_point time,
                            std::string_view level, std::string_view payload) {
  using std::chrono::floor;
  const auto fraction = floor<std::chrono::milliseconds>(time - floor<std::chrono::seconds>(time));
  const std::string stamp = fmt::format(
      "{:%FT%T}.{:03}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(time)), fraction.count());
  const std::string room = take_field(payload);
  const std::string player = take_field(payload);
  const std::string text = printable(payload);

  if (format == DiagnosticsFormat::json) {
    nlohmann::ordered_json line{{"time", stamp}, {"level", level}};
    if (!room.empty()) line["room"] = room;
    if (!player.empty()) line["player"] = player;
    line["message"] = text;
    return line.dump() + '\n';
  }
  std::string line = fmt::format("{} {:7} ", stamp, level);
  if (!room.empty()) line += fmt::format("[{}] ", room);
  // In quotes, so that no name can pass for the start of the text.
  if (!player.empty()) line += nlohmann::json(player).dump() + ": ";
  return line + text + '\n';
}

}  // namespace fracas
