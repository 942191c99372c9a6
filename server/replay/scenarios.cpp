// `run` and `scenario`: from a scenario to a match, and back.
#include <nlohmann/json.hpp>

#include "server/replay/commands.hpp"
#include "server/replay/terminal.hpp"
#include "server/scenario/from_log.hpp"
#include "server/scenario/play.hpp"

namespace fracas::replay {

Result<Check> run_scenario(const Arguments& arguments) {
  const auto scenario = read_scenario(arguments.scenario);
  if (!scenario) return fail(scenario.error());
  for (const Fault& warning : scenario->warnings) warn(describe(warning));
  const Tick first = scenario->world ? scenario->world->tick : Tick{};
  const Tick last = scenario->last_tick;
  const auto result = [&] {
    Progress progress{first, last};
    return play_scenario(
        *scenario, arguments.output, [&](Tick tick) { progress.reach(tick); },
        [](Tick tick, const std::string& line) {
          warn(fmt::format("tick {}: {}", tick.number, line));
        });
  }();
  if (!result) return fail(result.error());

  const std::size_t count = scenario->expectations.size();
  const std::size_t failed = result->failed;
  std::vector<std::string> failures;
  for (const Fault& failure : result->failures) failures.push_back(describe(failure));
  if (arguments.json) {
    Json json{{"from", first.number},  {"to", last.number}, {"ok", failed == 0},
              {"expectations", count}, {"failed", failed},  {"failures", failures}};
    if (!arguments.output.empty()) json["output"] = arguments.output.string();
    print_json(json);
  } else {
    if (!arguments.output.empty()) announce(arguments, first, last);
    for (const std::string& failure : failures) print_line(failure);
    if (count > 0) {
      print_line(fmt::format("{}: {} of {} expectations hold.", failed == 0 ? "Passed" : "Failed",
                             count - failed, count));
    } else if (arguments.output.empty()) {
      print_line(fmt::format("Played ticks {} to {}. The scenario has no expectations.",
                             first.number, last.number));
    }
  }
  return failed == 0 ? Check::passed : Check::failed;
}

Result<Check> make_scenario(const Arguments& arguments) {
  const auto log = MatchLog::open(arguments.log);
  if (!log) return fail(log.error());
  const auto written = write_scenario(*log, arguments.from, arguments.to, arguments.output);
  if (!written) return fail(written.error());
  if (written->files > 1) {
    warn(fmt::format("It is long, so it goes on in further files, up to {}. Keep them together.",
                     continuation_of(arguments.output, written->files).string()));
  }
  if (!written->pack.empty()) {
    warn(
        fmt::format("No built-in pack repeats that part, so the log's own went into {}. Keep it "
                    "beside the scenario.",
                    written->pack.string()));
  }
  return announce(arguments, written->first, written->last);
}

}  // namespace fracas::replay
