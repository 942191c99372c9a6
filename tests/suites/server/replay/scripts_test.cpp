// The commands, on matches that a script has refereed.
#include <gmock/gmock.h>

#include "server/content/packs.hpp"
#include "server/scenario/from_log.hpp"
#include "server/scenario/play.hpp"
#include "shared/record/file_recorder.hpp"
#include "tests/suites/server/replay/tool.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ScriptedLogs : public testing::Test {
 protected:
  // Ada runs along the race's track, and ends a run at tick 30. The expectation is on line 6.
  Finished run_expecting(std::string_view expectation, std::string_view script = rules) const {
    folder.write("mode/pack.toml", R"(extends = "race"
      name = "mode"
      script = "rules.lua"
      rules = { teams = 2, team_names = ["Red", "Blue"] }
      banners.news.text = "{player} of {team}: {amount}, {time} {other}")");
    folder.write("mode/rules.lua", script);
    const std::string toml = fmt::format(R"(pack = './mode'
      map = '{}'
      ticks = 200
      place = [{{ kind = "player", name = "Ada", at = [48, 272] }}]
      input = [{{ tick = 5, player = "Ada", move = [1, 0] }}]
      expect = [{}])",
                                         fixture("scenarios/race-track.tmx").string(), expectation);
    return replay_tool({"run", folder.write("lap.toml", toml), "-o", log});
  }

  static constexpr std::string_view rules = R"(
    function on_start(match) match.vars["the round"] = -7 end
    function on_tick(match)
      if match.tick ~= 29 then return end
      local ada = match.players[1]
      print("hello", ada.name)
      ada.vars.laps = 2
      ada.team.vars.flags = 1
      ada:add_score(3)
      ada:record_time(21)
      match:announce("news", ada, 21)
    end)";

  ScratchFolder folder;
  std::string log = folder / "match.fracaslog";
  std::string moment = folder / "moment.toml";
};

TEST_F(ScriptedLogs, VariablesTeamsZonesAndBannersCanBeExpected) {
  const Finished run = run_expecting(R"(
    { tick = 29, name = "Ada", vars.laps = 0 }, { tick = 30, name = "Ada", vars.laps = 2 },
    { tick = 30, team = 1, score = 3, vars.flags = 1 }, { tick = 30, team = 2, vars.flags = 0 },
    { tick = 1, vars."the round" = -7 }, { type = "run", actor = "Ada", time = 21 },
    { type = "exit", zone = "start" },
    { type = "announce", banner = "news", amount = 21, text = "Ada of Red: 21, 0.35 {other}" })");
  EXPECT_EQ(run.output.substr(run.output.find('\n') + 1), "Passed: 8 of 8 expectations hold.\n");
  EXPECT_THAT(run.errors, HasSubstr("tick 29: hello"));
}

TEST_F(ScriptedLogs, WrongExpectationTellsWhatWasFound) {
  const std::vector<std::pair<std::string, std::string>> failures{
      {"{ tick = 30, name = 'Ada', vars.laps = 1 }", "vars.laps = 1 but found vars.laps = 2"},
      {"{ tick = 30, team = 2, score = 3 }", "score = 3 but found score = 0, for team = 2"},
      {"{ tick = 30, vars.laps = 2 }", "vars.laps = 2 but found vars.laps = 0"},
      {"{ type = 'enter', zone = 'finnish', count = 0 }", R"(unknown zone "finnish")"},
      {"{ vars.laps = 2 }", "tick"}};
  for (const auto& [expectation, message] : failures) {
    const Finished run = run_expecting(expectation);
    EXPECT_EQ(run.status, 1) << expectation;
    EXPECT_THAT(run.output + run.errors, AllOf(HasSubstr("lap.toml:6: "), HasSubstr(message)));
  }
}

TEST_F(ScriptedLogs, StateHasTheVariablesAndEventsTheirWords) {
  ASSERT_EQ(run_expecting("").status, 0);
  const nlohmann::json state = replay_json({"state", log, "--tick", "31"}).at(0);
  EXPECT_EQ(state["vars"].dump(), R"({"the round":-7})");
  EXPECT_EQ(state["teams"].dump(),
            R"([{"score":3,"team":1,"vars":{"flags":1}},{"score":0,"team":2,"vars":{}}])");
  EXPECT_EQ(state["entities"][0]["vars"].dump(), R"({"laps":2})");
  EXPECT_THAT(replay_tool({"state", log, "--tick", "31"}).output, HasSubstr("(Ada): laps = 2"));
  EXPECT_THAT(replay_tool({"events", log}).output,
              AllOf(HasSubstr("Ada left the start."), HasSubstr("Ada finished a run in 0.35."),
                    HasSubstr("Ada of Red: 21")));
}

// A script that ran would print, and then abort the match.
TEST_F(ScriptedLogs, NoCommandRunsTheScriptOfALog) {
  ASSERT_EQ(run_expecting("").status, 0);
  Scenario scenario = must(read_scenario(folder / "lap.toml"));
  ASSERT_EQ(run_expecting("", "function on_tick() print('trap') error('trap') end").status, 1);
  const SharedPack trapped = must(read_scenario(folder / "lap.toml")).pack;
  std::ignore = must(play_scenario(scenario, log));
  must(write_scenario(must(MatchLog::open(log)), Tick{}, Tick{200}, moment));
  scenario = must(read_scenario(moment));
  scenario.pack = trapped;
  EXPECT_EQ(must(play_scenario(scenario, log)).failed, 0U);

  const std::string part = folder / "part.fracaslog";
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"verify", log},
                                             {"diff", log, log},
                                             {"cut", log, "--from", "30", "-o", part},
                                             {"verify", part},
                                             {"stats", log},
                                             {"report", log, "-o", folder / "report.html"},
                                             {"export", log, "-o", folder / "export.sqlite"},
                                             {"scenario", log, "--from", "30", "-o", moment},
                                             {"run", moment}}) {
    const Finished done = replay_tool(words);
    EXPECT_EQ(done.status, 0) << words.front() << ": " << done.output << done.errors;
    EXPECT_THAT(done.errors, testing::Not(HasSubstr("trap")));
  }
}

TEST_F(ScriptedLogs, RandomPartsOfEachModesScenariosRepeat) {
  Random random{19};
  int repeated = 0;
  for (const auto& file : std::filesystem::directory_iterator{fixture("scenarios")}) {
    if (file.path().extension() != ".toml") continue;
    const Scenario scenario = must(read_scenario(file));
    if (!scenario.pack->script) continue;
    std::ignore = must(play_scenario(scenario, log));
    const Tick from{random.below(scenario.last_tick.number)};
    const auto written =
        write_scenario(must(MatchLog::open(log)), from, scenario.last_tick, moment);
    EXPECT_TRUE(written) << file << " from " << from.number << ": " << written.error().message;
    ++repeated;
  }
  EXPECT_GE(repeated, 5);
}

TEST_F(ScriptedLogs, AnyDecisionWithAnyArgumentsRepeats) {
  const SharedPack pack = must(open_pack({.pack = "ctf"})).pack;
  Opening opening = start_match(*pack, {});
  FileRecorder file{log, pack, opening};
  World& world = opening.world;
  Random random{19};
  const std::array values{-1, 0, 1, 2, 3, 4, 5, 90'001, 200'003, 2'000'000'000, -2'000'000'000};
  std::vector<Event> events{{PlayerId{1}, Join{"Ada"}}, {PlayerId{2}, Join{"Bob"}}};
  for (std::size_t turn = 0; turn < 2000; ++turn) {
    decide::Arguments arguments{};
    for (std::int32_t& argument : arguments)
      argument = values.at(static_cast<std::size_t>(random.below(values.size())));
    const Decision decision{*decide::verb_from(turn % decide::verb_names.size(), arguments),
                            turn % 3 == 0 ? "a \"b\"" : "\n"};
    if (turn > 1900 || !std::holds_alternative<decide::Finish>(decision.verb))
      events.push_back({.action = decision});
    const Outcomes outcomes = step(world, *pack, events);
    file.recorder().step(std::exchange(events, {}), world, outcomes);
  }
  must(file.finish(world));
  const auto written = write_scenario(must(MatchLog::open(log)), Tick{}, world.tick, moment);
  EXPECT_TRUE(written) << written.error().message;
}

}  // namespace
}  // namespace fracas
