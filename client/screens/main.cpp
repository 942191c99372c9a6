// fracas: the game.
#include <clocale>
#include <cstdlib>
#include <exception>

#include <CLI/CLI.hpp>
#include <SFML/System/Err.hpp>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "client/screens/app.hpp"
#include "client/screens/list_command.hpp"
#include "client/screens/store/settings.hpp"
#include "client/screens/video_command.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/file_url.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"
#include "shared/log/block.hpp"
#include "shared/reach/hub_protocol.hpp"
#include "shared/transport/user_key.hpp"

namespace fracas::screens {
namespace {

constexpr int wrong_call = 2;
constexpr const char* examples = R"(Examples:
  fracas                                   Open the menu
  fracas --pack witch --name Ada           Play a local match with bots
  fracas example.org:7460/arena --name Ada Join a server
  fracas fracas://join/...                 Follow an invite link
  fracas --list --hub hub.example.org      List the games nearby and on that hub
  fracas match.fracaslog --tick 3600       Watch a replay from its second minute
  xvfb-run -a fracas match.fracaslog --video clip.mp4 --from 3600 --to 4200 --follow Ada
                                           Save ten seconds of it, even with no screen)";

struct Arguments {
  std::string target;
  std::string name;
  LocalMatch local;
  std::optional<int> tick;
  video::VideoRequest video;
  bool spectate = false;
  bool verbose = false;
  bool identity = false;
  bool clicked = false;
  bool list = false;
  bool json = false;
  std::vector<ServerAddress> hubs;
};

// Diagnostics, without the room and the player that only a server has.
class ErrorStreamSink : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    const std::string_view line{message.payload.data(), message.payload.size()};
    fmt::print(stderr, "fracas: {}\n", line.substr(line.rfind(diagnostic_separator) + 1));
  }
  void flush_() override {}
};

void add_video_options(CLI::App& command, video::VideoRequest& request) {
  const CLI::Range any_tick(0, never.number);
  auto* file =
      command.add_option("--video", request.file, "Write the replay to this file, and exit")
          ->type_name("FILE.mp4|.webm|.gif")
          ->check([](const std::string& name) {
            const auto format = video::format_of(name);
            return format ? "" : printable(format.error().message);
          })
          ->needs("target")
          ->excludes("--tick", "--spectate", "--identity");
  command.add_option("--from", request.ticks.first.number, "The video's first tick")
      ->needs(file)
      ->check(any_tick.description(""));
  command.add_option("--to", request.ticks.last.number, "The video's last tick")
      ->needs(file)
      ->check(any_tick.description(""));
  command.add_option("--follow", request.follow, "The player whom the video follows")->needs(file);
  const auto take_size = [&request](std::pair<unsigned, unsigned> size) {
    // Video stores one colour for each two by two pixels.
    if (size.first % 2 + size.second % 2 > 0) throw CLI::ValidationError("--size", "must be even");
    request.size = {size.first, size.second};
  };
  command
      .add_option_function<std::pair<unsigned, unsigned>>("--size", take_size,
                                                          "The video's size, such as 1920x1080")
      ->type_name("WIDTHxHEIGHT")
      ->delimiter('x')
      ->needs(file)
      ->check(CLI::Range(64, 4096).description(""));
  command.callback([&request] {
    if (request.ticks.first > request.ticks.last)
      throw CLI::ValidationError("--from is after --to");
  });
}

void add_list_options(CLI::App& command, Arguments& given) {
  const auto take_hubs = [&given](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const auto hub = parse_hub_address(text);
      if (!hub) throw CLI::ValidationError("--hub", hub.error().message);
      given.hubs.push_back(*hub);
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--hub", take_hubs,
                                                     "In place of the settings' hubs, for this run")
      ->type_name("HOST[:PORT]")
      ->allow_extra_args(false);
  auto* list =
      command.add_flag("--list", given.list, "Print the servers nearby and on the hubs, and exit")
          ->excludes("target", "--pack", "--identity");
  command.add_flag("--json", given.json, "Print that list as one JSON object")->needs(list);
}

void add_options(CLI::App& command, Arguments& given) {
  command.footer(examples);
  command.set_version_flag("--version", fmt::format("fracas {}", release_version()));
  auto* target =
      command.add_option("target", given.target, "A link, HOST[:PORT][/ROOM], or FILE.fracaslog");
  command.add_option("--name", given.name, "Your name, for this run");
  auto* pack = command
                   .add_option("--pack", given.local.pack,
                               "Play this mode, a pack's folder or a party, locally")
                   ->excludes(target);
  command.add_option("--map", given.local.map, "A map of that pack, or a Tiled file")->needs(pack);
  command.add_option("--bots", given.local.bots, "How many bots join you")
      ->needs(pack)
      ->check(CLI::Range(bots_range.least, bots_range.most));
  command.add_option("--tick", given.tick, "Where the replay starts; 60 ticks are a second")
      ->needs(target)
      ->check(CLI::Range(0, longest_match.count()));
  command.add_flag("--spectate", given.spectate, "Join to watch");
  command.add_flag("--identity", given.identity, "Print who you are to every server, and exit");
  command.add_flag("--verbose", given.verbose, "Say what the game does, on standard error");
  command.add_flag("--clicked", given.clicked,
                   "For the desktop: show a failure to join in the window");
  add_list_options(command, given);
  add_video_options(command, given.video);
}

Result<Launch> launch_for(const Arguments& given) {
  const auto showing = [&](auto screen) {
    return Launch{std::move(screen), given.name, given.hubs};
  };
  PlayRequest request{
      .place = given.local, .spectate = given.spectate, .from_command_line = !given.clicked};
  if (!given.local.pack.empty()) return showing(request);
  if (given.target.empty()) return showing(std::monostate{});
  std::error_code ignored;
  if (given.tick || given.target.ends_with(logfile::extension) ||
      given.target.starts_with(file_url_prefix) ||
      std::filesystem::is_regular_file(given.target, ignored)) {
    return showing(ReplayAt{path_from(given.target), Tick{given.tick.value_or(0)}});
  }
  const Result<Destination> destination = parse_destination(given.target);
  if (!destination && given.clicked) return showing(BrokenLink{given.target});
  if (!destination) return fail(destination.error());
  request.place = *destination;
  return showing(request);
}

Result<> print_identity() {
  return user_key(identities_folder()).map([](const Key& key) {
    fmt::print("{}\n", to_hex(key.fingerprint()));
  });
}

Result<> do_as_asked(Arguments given) {
  if (given.identity) return print_identity();
  if (given.list) return list_servers(given.hubs, given.json);
  if (given.video.file.empty()) return launch_for(given).and_then(run_app);
  given.video.log = given.target;
  return run_video_command(given.video);
}

int run_command(int count, char** words) {
  Arguments given;
  CLI::App command{"Fracas, a 2D multiplayer arena.", "fracas"};
  add_options(command, given);
  try {
    command.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return command.exit(error) == 0 ? EXIT_SUCCESS : wrong_call;
  }
  spdlog::default_logger()->sinks() = {std::make_shared<ErrorStreamSink>()};
  silence_diagnostics_below(given.verbose ? Severity::debug : Severity::info);
  if (!given.verbose) sf::err().rdbuf(nullptr);
  // Xlib composes text only in a locale that it was told of.
  std::setlocale(LC_CTYPE, "");  // NOLINT(concurrency-mt-unsafe): there is one thread so far

  const Result<> ended = do_as_asked(given);
  if (!ended) diagnostic(Severity::error, {}, "{}", ended.error().message);
  return ended ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace fracas::screens

int main(int count, char** words) {
  try {
    return fracas::screens::run_command(count, words);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "fracas: %s\n", error.what());
    return EXIT_FAILURE;
  }
}
