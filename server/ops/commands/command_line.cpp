#include "server/ops/commands/command_line.hpp"

#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/ops/admin/targets.hpp"
#include "server/ops/store/results.hpp"
#include "shared/base/numbers.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/folders.hpp"

namespace fracas {
namespace {

using Request = proto::admin::Request;

constexpr int wrong_call = 2;
constexpr std::uint16_t default_sidecar_port = 9358;
constexpr std::uint32_t default_listed_results = 20;

constexpr auto serve_examples =
    R"(Each setting is also a key of the config file and a variable: --max-players is max_players and
FRACAS_MAX_PLAYERS. Flags beat variables, which beat the file. A password has no flag.

Examples:
  fracas-server                                   one arena room on port 7460
  fracas-server --pack witch --bots 3             another mode, with company
  fracas-server --config server.toml              many rooms
  fracas-server --from last.fracaslog --tick 900  take over a recorded match
  fracas-server check --pack ./my-mode            find all faults of a pack
  fracas-server admin status                      look at the running server)";

constexpr auto admin_examples = R"(Examples:
  fracas-server admin players
  fracas-server admin ban Mallory --for 2d --reason "spam"
  fracas-server admin ban 192.0.2.0/24
  fracas-server admin open duel --pack arena --map keep --max-players 2
  fracas-server admin --json matches --last 5)";

// Each flag tries its value on `settings` at once, so that a bad one is a wrong call.
void add_flags(CLI::App& command, const SettingList& settings, const std::string& group,
               Overrides& flags) {
  for (const Setting& setting : settings) {
    if (setting.exposure != Exposure::everywhere) continue;
    const auto take = [setting, &flags](const CLI::results_t& words) {
      if (const auto set = set_from_words(setting, words); !set) {
        throw CLI::ValidationError(setting.flag(), set.error().message);
      }
      flags[setting.key] = words;
      return true;
    };
    command.add_option(setting.flag(), take, setting.help)
        ->type_name(std::holds_alternative<std::int64_t>(setting.get()) ? "N" : "VALUE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->group(group);
  }
}

class Parser {
 public:
  explicit Parser(const Environment& environment) : environment_{environment} {
    app_.set_version_flag("--version", fmt::format("fracas-server {}", release_version()));
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(32);
    add_check();
    add_map_info();
    add_admin();
    add_serving();
  }

  tl::expected<CommandLine, int> parse(int count, const char* const* words) {
    try {
      app_.parse(count, words);
      settle_sources();
      settle_order();
      return std::move(line_);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return tl::unexpected(app_.exit(error));
      fmt::print(stderr, "fracas-server: {}; see --help\n", printable(error.what()));
      return tl::unexpected(wrong_call);
    }
  }

 private:
  ConfigSources& sources() { return line_.invocation.sources; }

  CLI::App& add_task(const std::string& name, CommandLine::Task task, const std::string& help) {
    CLI::App& command = *app_.add_subcommand(name, help);
    command.add_flag("--json", line_.as_json, "Print JSON");
    command.preparse_callback([this, task](std::size_t /*words*/) { line_.task = task; });
    return command;
  }

  void add_config(CLI::App& command) {
    command
        .add_option("--config", config_file_,
                    "A TOML file; ~/.config/fracas/server.toml if it exists")
        ->type_name("FILE");
  }

  void add_settings(CLI::App& command) {
    add_config(command);
    add_flags(command, server_settings(trial_), "Server", sources().flags);
    add_flags(command, room_settings(trial_room_), "Every room", sources().flags);
    add_flags(command, limit_settings(trial_.limits), "Limits", sources().flags);
  }

  void add_serving() {
    app_.footer(serve_examples);
    add_settings(app_);
    auto* from =
        app_.add_option("--from", from_, "Take over the match in this log")->type_name("LOG");
    auto* tick = app_.add_option("--tick", line_.invocation.tick.number, "At this tick");
    tick->check(CLI::Range(0, longest_match.count()).description(""))->type_name("N")->needs(from);
    from->needs(tick)->excludes("--pack", "--map");
    auto* local = app_.add_flag("--local", sources().local,
                                "Serve the game that starts it: on loopback, until that ends");
    app_.add_flag("--agones", agones_, "Open rooms as Agones allocates them")
        ->excludes(from, local);
  }

  void add_check() {
    add_settings(add_task("check", CommandLine::Task::check,
                          "Report all faults of the config and its packs"));
  }

  void add_map_info() {
    add_task("map-info", CommandLine::Task::map_info, "Count what a Tiled map holds")
        .add_option_function<std::string>(
            "FILE", [this](const std::string& file) { line_.map = file; }, "A .tmx or JSON map")
        ->required();
  }

  CLI::App& add_command(CLI::App& admin, const std::string& name, Request::Command command,
                        const std::string& help) {
    CLI::App& added = *admin.add_subcommand(name, help);
    added.fallthrough();
    added.preparse_callback(
        [this, command](std::size_t /*words*/) { line_.request.set_command(command); });
    return added;
  }

  CLI::App& add_command(CLI::App& admin, const std::string& name, Request::Command command,
                        const std::string& subject, const std::string& help) {
    CLI::App& added = add_command(admin, name, command, help);
    added.add_option(subject, *line_.request.mutable_subject())->type_name("")->required();
    return added;
  }

  CLI::App& in_room(CLI::App& command) {
    command.add_option("--room", *line_.request.mutable_room(), "Only in this room");
    return command;
  }

  CLI::App& with_reason(CLI::App& command) {
    command.add_option("--reason", *line_.request.mutable_reason(), "What the player is told");
    return in_room(command);
  }

  void add_admin() {
    CLI::App& admin = add_task("admin", CommandLine::Task::admin, "Talk to a running server");
    admin.require_subcommand(1);
    add_config(admin);
    add_flags(admin, {path_setting("data", trial_.data, "That server's data folder")}, "Options",
              sources().flags);

    add_command(admin, "status", Request::SERVER_STATUS, "Show the server and its rooms");
    in_room(add_command(admin, "players", Request::PLAYERS, "List who is there"))
        .add_flag_callback(
            "--recent", [this] { line_.request.set_recent(true); },
            "Also those who left in the last 24 hours");
    in_room(add_command(admin, "say", Request::SAY, "Speak to the players"))
        .add_option_function<Words>(
            "TEXT",
            [this](const Words& words) {
              line_.request.set_subject(fmt::to_string(fmt::join(words, " ")));
            })
        ->required();
    with_reason(add_command(admin, "kick", Request::KICK, "NAME", "Send a player away"));
    in_room(add_command(admin, "mute", Request::MUTE, "NAME", "Keep a player from chatting"));
    in_room(add_command(admin, "unmute", Request::UNMUTE, "NAME", "Let a player chat again"));
    add_ban(admin);
    add_command(admin, "bans", Request::BANS, "List the bans in force");
    in_room(add_command(admin, "unban", Request::UNBAN, "BAN",
                        "Lift bans by id, name, identity or address"));
    add_flags(add_command(admin, "open", Request::OPEN, "ROOM",
                          "Open a room, with FRACAS_PASSWORD if that is set"),
              room_settings(trial_room_), "Options", order_);
    add_command(admin, "close", Request::CLOSE, "Close a room at once")
        .add_option("ROOM", *line_.request.mutable_room())
        ->required();
    in_room(add_command(admin, "map", Request::MAP, "MAP",
                        "Abort the match and start one on that map"));
    line_.request.set_count(default_listed_results);
    in_room(add_command(admin, "matches", Request::MATCHES, "List past results with their logs"))
        .add_option_function<std::uint32_t>(
            "--last", [this](std::uint32_t last) { line_.request.set_count(last); }, "How many")
        ->check(CLI::Range(std::int64_t{1}, most_listed_results));
    add_command(admin, "files", Request::FILES,
                "List the config, key and pack files, for a backup");
    add_command(admin, "reload", Request::RELOAD, "Read the config and the packs again");
    add_command(admin, "drain", Request::DRAIN,
                "Admit nobody new, and stop when the matches have ended");
    admin.footer(admin_examples);
  }

  void add_ban(CLI::App& admin) {
    CLI::App& ban =
        with_reason(add_command(admin, "ban", Request::BAN, "WHO",
                                "Keep out a player, an identity, an address or a range"));
    const auto take_span = [this](const std::string& text) {
      const auto span = parse_span(text);
      if (!span)
        throw CLI::ValidationError("--for",
                                   "give a time such as 90s, 30m, 1h, 7d or 2w, up to 100 years");
      line_.request.set_seconds(static_cast<std::uint32_t>(span->count()));
    };
    ban.add_option_function<std::string>("--for", take_span,
                                         "Such as 30m, 1h or 7d; else for good");
    ban.add_flag_callback(
        "--with-address", [this] { line_.request.set_with_address(true); },
        "Ban the player's address too");
  }

  const std::string* variable(const std::string& name) const {
    const auto found = environment_.find(name);
    return found == environment_.end() ? nullptr : &found->second;
  }

  // A local server is the game's, so what a user has set up for a dedicated one must not reach it.
  void settle_sources() {
    for (const auto& [name, value] : environment_) {
      const bool read = sources().local ? name == "FRACAS_PASSWORD" : name.starts_with("FRACAS_");
      if (read) sources().variables.emplace(name, value);
    }
    const auto usual_file = config_folder() / "server.toml";
    std::error_code unreadable;
    if (config_file_) {
      sources().file = *config_file_;
    } else if (sources().variables.contains("FRACAS_CONFIG")) {
      sources().file = sources().variables.at("FRACAS_CONFIG");
    } else if (!sources().local && exists(usual_file, unreadable)) {
      sources().file = usual_file;
    }
    line_.invocation.from = from_;
    if (!agones_) return;
    const std::string* port = variable("AGONES_SDK_HTTP_PORT");
    line_.invocation.sidecar_port =
        port ? parse_number<std::uint16_t>(*port) : default_sidecar_port;
    if (!line_.invocation.sidecar_port)
      throw CLI::ValidationError("AGONES_SDK_HTTP_PORT must be a port");
  }

  // The server has another working folder, so an order says what its paths mean.
  void settle_order() {
    if (line_.request.command() != Request::OPEN) return;
    if (const std::string* password = variable("FRACAS_PASSWORD")) order_["password"] = {*password};
    if (order_.contains("map")) order_["map"] = trial_room_.content.maps;
    line_.request.set_folder(std::filesystem::current_path());
    for (const auto& [key, words] : order_) {
      auto& setting = *line_.request.add_settings();
      setting.set_key(key);
      for (const std::string& word : words) setting.add_words(word);
    }
  }

  const Environment& environment_;
  CLI::App app_{"The Fracas server: it hosts rooms, and records every match.", "fracas-server"};
  CommandLine line_;
  Config trial_;
  RoomConfig trial_room_;
  Overrides order_;
  std::optional<std::string> config_file_;
  std::string from_;
  bool agones_ = false;
};

}  // namespace

tl::expected<CommandLine, int> read_command_line(int count, const char* const* words,
                                                 const Environment& environment) {
  return Parser{environment}.parse(count, words);
}

}  // namespace fracas
