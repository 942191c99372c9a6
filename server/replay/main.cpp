// fracas-replay: reads, checks, compares and cuts event logs, and plays scenarios.
#include <cerrno>
#include <cstdio>
#include <map>
#include <sstream>

#include <CLI/CLI.hpp>

#include "server/replay/commands.hpp"
#include "server/replay/terminal.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/signals.hpp"

namespace fracas::replay {
namespace {

constexpr int failure = 1;
constexpr int wrong_call = 2;

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", fmt::format("fracas-replay {}", release_version()));
    app_.require_subcommand(1);
    app_.footer(R"(Examples:
  fracas-replay info match.fracaslog
  fracas-replay events match.fracaslog --type defeat --player Ada
  fracas-replay verify match.fracaslog
  fracas-replay report match.fracaslog -o match.html

Exit status: 0 for success, 1 for a failure or a difference, 2 for a wrong call.)");
    add_readers();
    add_checks();
    add_writers();
  }

  int run(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : wrong_call;
    }
    if (const auto sound = check_arguments(); !sound) {
      warn(sound.error().message);
      return wrong_call;
    }
    const auto check = commands_.at(app_.get_subcommands().front())(arguments_);
    if (check) return *check == Check::passed ? 0 : failure;
    std::istringstream lines{check.error().message};
    for (std::string line; std::getline(lines, line);) warn(line);
    return failure;
  }

 private:
  using Command = Result<Check> (*)(const Arguments&);

  CLI::App& add(const std::string& name, Command command, const std::string& summary,
                const std::string& example) {
    CLI::App& added = *app_.add_subcommand(name, summary);
    added.footer(fmt::format("Example:\n  fracas-replay {} {}", name, example));
    added.add_flag("--json", arguments_.json, "Print JSON");
    if (command != run_scenario)
      added.add_option("LOG", arguments_.log, "An event log")->required();
    commands_[&added] = command;
    return added;
  }

  static CLI::Option* add_tick(CLI::App& command, const std::string& name, Tick& tick,
                               const std::string& help) {
    return command.add_option(name, tick.number, help)
        ->check(CLI::Range(0, never.number).description(""))
        ->type_name("N");
  }

  void add_range(CLI::App& command) {
    add_tick(command, "--from", arguments_.from, "The first tick; by default the log's");
    add_tick(command, "--to", arguments_.to, "The last tick; by default the log's");
  }

  void add_output(CLI::App& command, const std::string& help) {
    command.add_option("-o,--output", arguments_.output, help)->required()->type_name("FILE");
  }

  void add_readers() {
    add("info", show_info, "Show a log's pack, map, length and players", "match.fracaslog");

    CLI::App& events = add("events", show_events, "Tell what happened, a line at a time",
                           "match.fracaslog --type hit,defeat --from 600 --json");
    events.add_flag("--inputs", arguments_.inputs, "Also moves, attacks and picks");
    events.add_option("--player", arguments_.player, "Only what this name did or underwent")
        ->type_name("NAME");
    events.add_option("--type", arguments_.types, "Only these types")
        ->check(CLI::IsMember(event_types()))
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("T");
    add_range(events);

    CLI::App& state =
        add("state", show_state, "List the entities at a tick", "match.fracaslog --tick 600");
    add_tick(state, "--tick", arguments_.tick, "The tick; there are 60 a second")->required();
  }

  void add_checks() {
    add("verify", check_log, "Simulate the match again, and check it against the log",
        "match.fracaslog --pack ./house-rules")
        .add_option("--pack", arguments_.pack, "Show how it would have gone with this pack")
        ->type_name("NAME|DIR");
    add("diff", compare_logs, "Find the first difference between two logs",
        "before.fracaslog after.fracaslog")
        .add_option("OTHER_LOG", arguments_.other_log, "The log to compare it with")
        ->required();
  }

  void add_writers() {
    CLI::App& cut = add("cut", cut_log, "Copy a part of a log into a new one",
                        "match.fracaslog --from 600 --to 1200 -o clip.fracaslog");
    add_range(cut);
    add_output(cut, "The new log");

    add_output(add("report", write_report, "Make a page with plots and a table of the players",
                   "match.fracaslog -o match.html"),
               "The HTML page");

    CLI::App& run = add("run", run_scenario, "Play a scenario, and write its log",
                        "duel.toml -o duel.fracaslog");
    run.add_option("SCENARIO", arguments_.scenario, "A scenario's TOML file")->required();
    add_output(run, "The new log");
  }

  Result<> check_arguments() const {
    if (arguments_.from > arguments_.to) {
      return fail("--from {} is after --to {}", arguments_.from.number, arguments_.to.number);
    }
    for (const auto& input : {arguments_.log, arguments_.scenario}) {
      if (std::error_code ignored; std::filesystem::equivalent(input, arguments_.output, ignored)) {
        return fail("the output would replace {}, which it is made from", input.string());
      }
    }
    return {};
  }

  CLI::App app_{"Reads, checks, compares and cuts the event logs of Fracas.", "fracas-replay"};
  Arguments arguments_;
  std::map<const CLI::App*, Command> commands_;
};

}  // namespace
}  // namespace fracas::replay

int main(int count, char** words) try {
  // A reader that has had enough is no failure, and leaves a check's status as it is.
  fracas::survive_failed_writes();
  const int status = fracas::replay::CommandLine{}.run(count, words);
  if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && errno != EPIPE) {
    fracas::replay::warn("can't write the results: " + fracas::last_system_error());
    return fracas::replay::failure;
  }
  return status;
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "fracas-replay: %s\n", error.what()));
  return fracas::replay::failure;
}
