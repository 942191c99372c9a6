// fracas-swarm: players without a window, to load and to test a server.
#include <csignal>
#include <cstdio>

#include <CLI/CLI.hpp>

#include "client/swarm/swarm.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/process.hpp"

namespace fracas {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t most_players = 10'000;
constexpr double most_seconds = 7 * 24 * 3600;
// A player takes a TCP and a UDP socket.
constexpr std::size_t descriptors_per_player = 2;
constexpr std::size_t spare_descriptors = 16;

constexpr auto examples = R"(Examples:
  fracas-swarm 127.0.0.1:7460 --players 16 --seconds 60
  fracas-swarm [::1]:7460/pit --players 64 --seconds 20 --json
  fracas-swarm $(fracas-server admin invite) --players 4 --seconds 10
  fracas-swarm localhost/red localhost/blue --players 32 --seconds 10

The seconds count from when all have joined or been refused. Ctrl+C ends the run early.
It exits with 1 unless all are playing at the end.)";

volatile std::sig_atomic_t interrupted = 0;

struct Call {
  SwarmSettings settings;
  double seconds = 0;
  bool json = false;
};

// Rewrites one line of a terminal; an empty text clears it.
void show_progress(const std::string& text) {
  static std::string shown;
  if (std::exchange(shown, text) != text && reader_of_standard_error() == ErrorReader::terminal) {
    fmt::print(stderr, "\r\x1b[K{}", text);
  }
}

SwarmReport play(const Call& call) {
  const std::size_t players = call.settings.players;
  Swarm swarm{call.settings, Clock::now()};
  while (swarm.settled() < players && interrupted == 0) {
    swarm.play_frame();
    show_progress(fmt::format("Joining: {} of {}", swarm.settled(), players));
  }
  const Instant start = Clock::now();
  swarm.begin_run(start);
  show_progress("");
  if (const SwarmReport entry = swarm.report(start); entry.joined > 0) {
    fmt::print(stderr, "{} of {} joined in {:.1f} s\n", entry.joined, players, entry.join_seconds);
  }
  const auto elapsed = [&] { return Seconds{Clock::now() - start}.count(); };
  while (elapsed() < call.seconds && swarm.alive() > 0 && interrupted == 0) {
    swarm.play_frame();
    show_progress(fmt::format("Playing: {:.0f} of {:.0f} s", elapsed(), call.seconds));
  }
  show_progress("");
  return swarm.report(Clock::now());
}

int run(const Call& call) {
  const std::size_t needed = call.settings.players * descriptors_per_player + spare_descriptors;
  if (const std::size_t limit = raise_open_file_limit(); limit < needed) {
    fmt::print(stderr, "fracas-swarm: {} players need {} open files, and the limit is {}\n",
               call.settings.players, needed, limit);
    return 1;
  }
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupted = 1; });
  const SwarmReport report = play(call);
  for (const auto& [words, count] : report.absences) {
    fmt::print(stderr, "fracas-swarm: {} of {} not playing: {}\n", count, report.players, words);
  }
  if (call.json || report.joined > 0) {
    fmt::print("{}", call.json ? to_json_line(report) : to_text(report));
  }
  return report.playing == report.players ? 0 : 1;
}

void add_options(CLI::App& app, Call& call) {
  SwarmSettings& settings = call.settings;
  const auto take_addresses = [&](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const auto address = parse_destination(text);
      if (!address) throw CLI::ValidationError{address.error().message};
      settings.addresses.push_back(*address);
    }
  };
  app.add_option_function<std::vector<std::string>>(
         "address", take_addresses, "The server; players are dealt to several in turn")
      ->type_name("HOST[:PORT][/ROOM] or LINK")
      ->required();
  app.add_option("--players", settings.players, "How many")
      ->check(CLI::Range(std::size_t{1}, most_players))
      ->required();
  app.add_option("--seconds", call.seconds, "How long they play")->required();
  app.add_option("--name", settings.name_prefix, "Their names, before a number")
      ->type_name("PREFIX")
      ->capture_default_str();
  app.add_option("--password", settings.password, "The room's")->envname("FRACAS_PASSWORD");
  app.add_option("--seed", settings.seed, "Decides their moves")->capture_default_str();
  app.add_flag("--spectate", settings.spectate, "They watch, and don't play");
  app.add_flag("--json", call.json, "Print the result as one JSON object");
  app.set_version_flag("--version", fmt::format("fracas-swarm {}", release_version()));
  app.footer(examples);
  app.final_callback([&] {
    if (call.seconds >= 0 && call.seconds <= most_seconds) return;
    throw CLI::ValidationError{fmt::format("--seconds must be from 0 to {}", most_seconds)};
  });
}

}  // namespace
}  // namespace fracas

int main(int count, char** words) try {
  CLI::App app{"Joins a Fracas server with many players, and reports what they saw.",
               "fracas-swarm"};
  fracas::Call call;
  fracas::add_options(app, call);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "fracas-swarm: {} (see --help)\n", fracas::printable(error.what()));
    return 2;
  }
  return fracas::run(call);
} catch (const std::exception& error) {
  std::fprintf(stderr, "fracas-swarm: %s\n", error.what());
  return 1;
}
