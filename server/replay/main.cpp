// fracas-replay: reads, checks, measures and cuts event logs, and plays scenarios and bot matches.
#include <cerrno>
#include <cstdio>
#include <map>
#include <sstream>

#include <CLI/CLI.hpp>

#include "server/replay/commands.hpp"
#include "server/replay/terminal.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/signals.hpp"

namespace fracas::replay {
namespace {

constexpr int failure = 1;
constexpr int wrong_call = 2;

constexpr std::int64_t most_matches = 10'000'000;
constexpr std::int64_t most_jobs = 1024;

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
  fracas-replay stats logs/
  fracas-replay simulate --pack arena --against ./my-arena --bots 8 --matches 200

Exit status: 0 for success, 1 for a failure or a difference, 2 for a wrong call.)");
    add_readers();
    add_checks();
    add_writers();
    add_measurers();
    add_simulate();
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
  enum class Takes { no_log, a_log, logs };

  CLI::App& add(const std::string& name, Command command, const std::string& summary,
                const std::string& example, Takes takes = Takes::a_log) {
    CLI::App& added = *app_.add_subcommand(name, summary);
    added.footer(fmt::format("Example:\n  fracas-replay {} {}", name, example));
    added.add_flag("--json", arguments_.json, "Print JSON");
    if (takes == Takes::a_log) added.add_option("LOG", arguments_.log, "An event log")->required();
    if (takes == Takes::logs) {
      added.add_option("LOG", arguments_.logs, "Event logs, or folders of them")->required();
    }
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

  template <typename Choice>
  static void add_choice(CLI::App& command, const std::string& name, Choice& choice,
                         std::span<const std::string_view> words, const std::string& help) {
    const auto choose = [&choice, words](const std::string& word) {
      choice = static_cast<Choice>(std::ranges::find(words, word) - words.begin());
    };
    command.add_option_function<std::string>(name, choose, help)
        ->transform(
            CLI::IsMember(std::vector<std::string>{words.begin(), words.end()}, CLI::ignore_case))
        ->default_str(std::string{words[index_of(choice)]})
        ->type_name("WORD");
  }

  template <typename Count>
  static void add_count(CLI::App& command, const std::string& name, Count& count,
                        std::int64_t least, std::int64_t most, const std::string& help) {
    command.add_option(name, count, help)
        ->check(CLI::Range(least, most).description(""))
        ->capture_default_str()
        ->type_name("N");
  }

  void add_jobs(CLI::App& command) {
    add_count(command, "-j,--jobs", arguments_.jobs, 1, most_jobs,
              "How many cores to use; the result is the same with any");
  }

  void add_readers() {
    add("info", show_info, "Show a log's pack, map, length and players", "match.fracaslog");

    CLI::App& events = add("events", show_events, "Tell what happened, a line at a time",
                           "match.fracaslog --type hit,defeat --from 600 --json");
    events.add_flag("--inputs", arguments_.inputs, "Also moves, attacks and picks");
    events.add_flag("-f,--follow", arguments_.follow,
                    "Go on as the match is played, until its log is closed");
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

    CLI::App& scenario =
        add("scenario", make_scenario, "Write a scenario that repeats a part of a log",
            "match.fracaslog --from 600 --to 900 -o moment.toml");
    add_range(scenario);
    add_output(scenario, "The scenario's TOML file");

    CLI::App& run = add("run", run_scenario, "Play a scenario, and check its expectations",
                        "duel.toml -o duel.fracaslog", Takes::no_log);
    run.add_option("SCENARIO", arguments_.scenario, "A scenario's TOML file")->required();
    run.add_option("-o,--output", arguments_.output, "Write its log")->type_name("FILE");
  }

  void add_measurers() {
    add_jobs(add("stats", show_stats, "Show the figures of each skill, player and map", "logs/",
                 Takes::logs));

    CLI::App& report =
        add("report", write_report, "Make a page with those tables, and for one log with plots",
            "match.fracaslog -o match.html", Takes::logs);
    add_output(report, "The HTML page");
    add_jobs(report);

    CLI::App& to_sql = add("export", export_logs, "Add the logs that are new to an SQLite database",
                           "logs/ -o matches.sqlite", Takes::logs);
    add_output(to_sql, "The database; it is made if it is missing");
    add_choice(to_sql, "--positions", arguments_.positions, positions_words,
               "Whose positions to export, ten times a second");
  }

  void add_bot_levels(CLI::App& command) {
    const auto choose = [this](const std::vector<std::string>& words) {
      arguments_.bot_levels.clear();
      for (const std::string& word : words) {
        arguments_.bot_levels.push_back(static_cast<BotLevel>(
            std::ranges::find(bot_level_names, word) - bot_level_names.begin()));
      }
    };
    const std::vector<std::string> names{bot_level_names.begin(), bot_level_names.end()};
    command
        .add_option_function<std::vector<std::string>>(
            "--bot-level", choose,
            "How well they play; `hard,easy` pits two levels against each other")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform(CLI::IsMember(names, CLI::ignore_case))
        ->default_str("normal")
        ->type_name("WORD");
  }

  void add_simulate() {
    CLI::App& simulate = add(
        "simulate", simulate_matches, "Play matches of bots at full speed, and show their figures",
        "--pack arena --against ./my-arena --bots 8 --matches 200", Takes::no_log);
    simulate.add_option("--pack", arguments_.pack, "The pack to play")
        ->required()
        ->type_name("NAME|DIR");
    simulate
        .add_option("--against", arguments_.other_pack,
                    "Play the same seeds under this pack too, and show what changed")
        ->type_name("NAME|DIR");
    simulate
        .add_option("--map", arguments_.maps,
                    "Repeat it for several; by default the pack's rotation")
        ->allow_extra_args(false)
        ->type_name("NAME|FILE");
    add_count(simulate, "--bots", arguments_.bots, 1, max_players, "The bots in each match");
    add_bot_levels(simulate);
    add_count(simulate, "--matches", arguments_.matches, 1, most_matches,
              "How many, under each pack");
    add_count(simulate, "--seed", arguments_.seed, 0, std::numeric_limits<std::int64_t>::max(),
              "The same seed gives the same matches");
    add_jobs(simulate);
    simulate.add_option("-o,--output", arguments_.output, "Write their logs into this folder")
        ->type_name("DIR");
  }

  Result<> check_arguments() const {
    if (arguments_.from > arguments_.to) {
      return fail("--from {} is after --to {}", arguments_.from.number, arguments_.to.number);
    }
    // The logs of a folder are not among those below.
    if (!arguments_.logs.empty() && arguments_.output.extension() == logfile::extension) {
      return fail("the output would take the name of a log, {}", arguments_.output.string());
    }
    std::vector inputs = arguments_.logs;
    inputs.insert(inputs.end(), {arguments_.log, arguments_.scenario});
    for (const auto& input : inputs) {
      if (std::error_code ignored; std::filesystem::equivalent(input, arguments_.output, ignored)) {
        return fail("the output would replace {}, which it is made from", input.string());
      }
    }
    return {};
  }

  CLI::App app_{
      "Reads, checks, measures and cuts the event logs of Fracas, and plays matches without a "
      "network.",
      "fracas-replay"};
  Arguments arguments_{.jobs = usable_cores()};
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
