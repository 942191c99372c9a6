#include "server/replay/terminal.hpp"

#include <cstdio>
#include <utility>

#include <nlohmann/json.hpp>

#include "shared/base/clock_text.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/process.hpp"

namespace fracas::replay {
namespace {

constexpr std::chrono::milliseconds showing_interval{250};
constexpr std::size_t bar_width = 30;

// Of the bar that is on the screen. Only the main thread prints.
std::size_t shown_width = 0;

// `main` looks for errors once, at the end.
void put(std::FILE* stream, std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

void clear_bar() {
  if (shown_width > 0) put(stderr, fmt::format("\r{:{}}\r", "", std::exchange(shown_width, 0)));
}

}  // namespace

void print_line(std::string_view text) { put(stdout, printable(text) + '\n'); }

void print_json(const Json& value) {
  const auto dump = [&](bool ascii) {
    return value.dump(-1, ' ', ascii, Json::error_handler_t::replace);
  };
  // Other scripts stay readable, but JSON's own escapes leave some control characters as they are.
  const std::string line = dump(false);
  put(stdout, (printable(line) == line ? line : dump(true)) + '\n');
}

void warn(std::string_view text) {
  clear_bar();
  put(stderr, fmt::format("fracas-replay: {}\n", printable(text)));
}

Check announce(const Arguments& arguments, Tick first, Tick last) {
  const std::string output = arguments.output.string();
  if (arguments.json) {
    print_json({{"output", output}, {"from", first.number}, {"to", last.number}});
  } else {
    print_line(fmt::format("Wrote {}, of ticks {} to {}.", output, first.number, last.number));
  }
  return Check::passed;
}

bool output_is_wanted() { return std::ferror(stdout) == 0; }

bool flush_output() { return std::fflush(stdout) == 0; }

Json flaws_as_json(std::span<const logfile::Flaw> flaws) {
  Json list = Json::array();
  for (const logfile::Flaw& flaw : flaws) {
    list.push_back({{"type", name_of(flaw.type)},
                    {"from", flaw.first.number},
                    {"to", flaw.last.number},
                    {"offset", flaw.offset}});
  }
  return list;
}

void warn_of(std::span<const logfile::Flaw> flaws) {
  for (const logfile::Flaw& flaw : flaws) warn(describe(flaw));
}

Progress::Progress(std::size_t steps)
    : steps_(steps),
      next_showing_(reader_of_standard_error() == ErrorReader::terminal ? began_ + showing_interval
                                                                        : Instant::max()) {}

Progress::Progress(Tick first, Tick last)
    : Progress(static_cast<std::size_t>(std::max(last - first, Ticks{}).count())) {
  first_ = first;
}

Progress::~Progress() { clear_bar(); }

void Progress::reach(Tick tick) {
  reach(static_cast<std::size_t>(std::max(tick - first_, Ticks{}).count()));
}

void Progress::reach(std::size_t steps) {
  const Instant now = std::chrono::steady_clock::now();
  if (now < next_showing_ || steps == 0 || steps > steps_) return;
  next_showing_ = now + showing_interval;
  const auto left =
      (now - began_) * (static_cast<double>(steps_ - steps) / static_cast<double>(steps));
  const std::string bar =
      fmt::format("[{:-<{}}] {:3}%, {} left", std::string(bar_width * steps / steps_, '#'),
                  bar_width, 100 * steps / steps_,
                  clock_text(std::chrono::duration_cast<Ticks>(
                      std::min<std::chrono::duration<double>>(left, std::chrono::hours{999}))));
  clear_bar();
  put(stderr, bar);
  shown_width = bar.size();
}

}  // namespace fracas::replay
