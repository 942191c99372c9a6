#include "server/replay/terminal.hpp"

#include <cstdio>

#include <nlohmann/json.hpp>

#include "shared/base/text.hpp"
#include "shared/platform/process.hpp"

namespace fracas::replay {
namespace {

constexpr std::chrono::milliseconds showing_interval{250};

// `main` looks for errors once, at the end.
void put(std::FILE* stream, std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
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

Progress::Progress(Tick first, Tick last)
    : first_(first),
      last_(last),
      next_showing_(reader_of_standard_error() == ErrorReader::terminal
                        ? std::chrono::steady_clock::now() + showing_interval
                        : Instant::max()) {}

Progress::~Progress() {
  if (shown_) put(stderr, "\r    \r");
}

void Progress::reach(Tick tick) {
  const Instant now = std::chrono::steady_clock::now();
  if (now < next_showing_ || last_ == first_) return;
  next_showing_ = now + showing_interval;
  shown_ = true;
  put(stderr, fmt::format("\r{:3}%", 100 * (tick - first_) / (last_ - first_)));
}

}  // namespace fracas::replay
