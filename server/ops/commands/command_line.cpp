#include "server/ops/commands/command_line.hpp"

#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "server/ops/commands/admin_words.hpp"
#include "server/ops/commands/setting_flags.hpp"
#include "shared/base/numbers.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/folders.hpp"

namespace fracas {
namespace {

constexpr int wrong_call = 2;
constexpr std::uint16_t default_sidecar_port = 9358;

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
      admin_words_->settle(variable("FRACAS_PASSWORD"));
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
    const auto take_host = [this](const std::string& text) {
      line_.invocation.host = digest_from_hex(text);
      if (!line_.invocation.host)
        throw CLI::ValidationError("--host", "give what `fracas --identity` prints");
    };
    app_.add_option_function<std::string>("--host", take_host, "Who is the admin of that game")
        ->type_name("IDENTITY")
        ->needs(local);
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

  void add_admin() {
    CLI::App& admin = add_task("admin", CommandLine::Task::admin, "Talk to a running server");
    add_config(admin);
    add_flags(admin, {path_setting("data", trial_.data, "That server's data folder")}, "Options",
              sources().flags);
    admin_words_.emplace(admin, line_);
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

  const Environment& environment_;
  CLI::App app_{"The Fracas server: it hosts rooms, and records every match.", "fracas-server"};
  CommandLine line_;
  Config trial_;
  RoomConfig trial_room_;
  std::optional<AdminWords> admin_words_;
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
