// `run` with expectations, and `scenario`.
#include <gmock/gmock.h>

#include "server/content/packs.hpp"
#include "server/replay/comparison.hpp"
#include "server/scenario/from_log.hpp"
#include "server/scenario/play.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/record/file_recorder.hpp"
#include "tests/suites/server/replay/tool.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::map<int, std::uint32_t> hashes_of(const MatchLog& log, Tick from, Tick to) {
  std::map<int, std::uint32_t> hashes;
  auto cursor = log.cursor(log.index().chapter_at(from));
  while (cursor.advance() && cursor.entry().tick <= to) {
    if (cursor.entry().tick >= from) hashes[cursor.entry().tick.number] = cursor.entry().hash;
  }
  return hashes;
}

class Scenarios : public testing::Test {
 protected:
  // The scenario's own log has the original's hash at each tick of that part.
  void expect_to_repeat(const MatchLog& original, Tick from, Tick to) const {
    SCOPED_TRACE(fmt::format("ticks {} to {}", from.number, to.number));
    must(write_scenario(original, from, to, moment));
    const ScenarioResult result = must(play_scenario(must(read_scenario(moment)), again));
    EXPECT_EQ(result.failed, 0U);
    const MatchLog repeated = must(MatchLog::open(again));
    EXPECT_EQ(repeated.index().first_tick(), std::max(from - Ticks{1}, Tick{}));
    EXPECT_EQ(repeated.index().last_tick(), to);
    EXPECT_EQ(hashes_of(repeated, from, to), hashes_of(original, from, to));
  }

  void expect_random_parts_to_repeat(const std::filesystem::path& path, int parts) {
    const MatchLog original = must(MatchLog::open(path));
    const Tick last = original.index().last_tick();
    for (int part = 0; part < parts; ++part) {
      const Tick from{random.below(last.number + 1)};
      expect_to_repeat(original, from, std::min(from + Ticks{random.below(200)}, last));
      EXPECT_FALSE(replay::compare(original, must(MatchLog::open(again))).divergence);
    }
  }

  // Ada's bolt defeats the crab at tick 9. The expectation is on line 6.
  Finished run_expecting(std::string_view expectation) const {
    const std::string toml = fmt::format(R"(pack = '{}'
      ticks = 20
      bare = true
      place = [{{ kind = "player", name = "Ada", at = [80, 336] }}, {{ kind = "crab", at = [140, 336] }}]
      input = [{{ tick = 5, player = "Ada", attack = "bolt", aim = 0 }}]
      expect = [{{ {} }}])",
                                         fixture("packs/tiny").string(), expectation);
    return replay_tool({"run", folder.write("duel.toml", toml)});
  }

  ScratchFolder folder;
  std::string log = folder / "match.fracaslog";
  std::string moment = folder / "moment.toml";
  std::string again = folder / "again.fracaslog";
  Random random{18};
};

TEST_F(Scenarios, ExpectationsThatHoldPass) {
  for (const char* expectation :
       {"tick = 0, name = 'Ada', hp = 4, score = 0, at = [80, 336.001]",
        "tick = 8, name = 'crab', cell = [4, 10]", "tick = 9, name = 'crab', count = 0",
        "type = 'defeat'", "type = 'collect', count = 0",
        "type = 'hit', tick = 9, actor = 'Ada', actor_bot = false",
        "type = 'hit', target_kind = 'crab', x = 140"}) {
    const Finished run = run_expecting(expectation);
    EXPECT_EQ(run.status, 0) << run.errors;
    EXPECT_EQ(run.output, "Passed: 1 of 1 expectations hold.\n");
  }
}

TEST_F(Scenarios, FailureTellsTheLineTheTickTheExpectedAndTheActualValue) {
  const std::vector<std::pair<std::string, std::string>> failures{
      {"tick = 3, name = 'Ada', hp = 2",
       R"(at tick 3, expected hp = 2 but found hp = 4, for name = "Ada")"},
      {"tick = 3, name = 'Ada', at = [80.01, 336]",
       "at tick 3, expected at = [80.01, 336] but found at = [80, 336]"},
      {"tick = 3, name = 'crab', score = 0", "at tick 3, expected score = 0 but found no score"},
      {"tick = 9, name = 'crab'", R"(at tick 9, expected name = "crab" but found nothing)"},
      {"tick = 8, type = 'hit'", "at tick 8, expected tick = 8 but found tick = 9"},
      {"type = 'hit', damage = 7", "expected damage = 7 but found damage = 1 at tick 9"},
      {"type = 'use', count = 0", R"(expected 0 with type = "use" but found 1)"},
      {"type = 'collect'", R"(expected type = "collect" but found nothing)"}};
  for (const auto& [expectation, message] : failures) {
    const Finished run = run_expecting(expectation);
    EXPECT_EQ(run.status, 1) << expectation;
    EXPECT_THAT(run.output + run.errors, HasSubstr("duel.toml:6: " + message));
  }
}

TEST_F(Scenarios, HundredRandomPartsOfBotMatchesEachRepeat) {
  for (const char* pack : {"tiny", "tiny-changed"}) {
    record_bot_match(log, tiny_pack(pack), {}, Tick{1500});
    expect_random_parts_to_repeat(log, 50);
  }
}

TEST_F(Scenarios, PartOfEachModeRepeatsUnderItsBuiltInPack) {
  for (const BuiltInPack& mode : built_in_packs()) {
    const ChosenPack chosen = must(open_pack({.pack = mode.name}));
    record_bot_match(log, chosen.pack, chosen.rotation.front(), Tick{400});
    expect_random_parts_to_repeat(log, 1);
    EXPECT_THAT(bytes_of(moment), HasSubstr(fmt::format("pack = \"{}\"\n", mode.name)));
  }
}

TEST_F(Scenarios, EveryKindOfEventRepeatsWhateverThePlayersAreCalled) {
  const auto teams = folder.write("teams/pack.toml", fmt::format("extends = '{}'\nrules.teams = 2",
                                                                 fixture("packs/tiny").string()));
  RandomMatch match{must(open_pack({.pack = teams})).pack, 3};
  FileRecorder recorder{log, match.pack(), match.opening()};
  const std::vector<Event> events{{PlayerId{8}, Join{"player-1", Controller::bot, Team{2}}},
                                  {PlayerId{9}, Join{R"(a "b' \ 你好)"}},
                                  {PlayerId{1}, Leave{true}},
                                  {PlayerId{2}, TakeOver{"heir", Controller::bot}},
                                  {PlayerId{3}, ChangeTeam{Team{2}}},
                                  {PlayerId{3}, ChangeTeam{Team{1}, true}},
                                  {PlayerId{1}, Join{"player-1"}},
                                  {PlayerId{9}, Move{{7, -7}, true}},
                                  {PlayerId{9}, Attack{SkillId{0}, Angle{-9999}, Ticks{999}}},
                                  {PlayerId{9}, Attack{SkillId{99}}},
                                  {PlayerId{9}, Leave{}},
                                  {.action = Remove{EntityId{5}}},
                                  {.action = EndMatch{}},
                                  {.action = Abort{true}}};
  for (const Event& event : events) {
    match.play(recorder.recorder(), 9);
    match.step({event});
    recorder.recorder().step(match.events(), match.world(), match.outcomes());
  }
  must(recorder.finish(match.world()));
  const MatchLog original = must(MatchLog::open(log));
  for (int from = 0; from <= 140; from += 35) expect_to_repeat(original, Tick{from}, Tick{140});
}

TEST_F(Scenarios, PartOfALogOfTheFirstReleaseTellsTheSameStoryAndFailsUnderAChangedPack) {
  const std::string old = fixture("logs/format-1-rules-1.fracaslog");
  const Finished made = replay_tool({"scenario", old, "--from", "590", "-o", moment});
  ASSERT_EQ(made.status, 0) << made.errors;
  EXPECT_THAT(made.errors, HasSubstr("moment.fracaspack"));
  ASSERT_EQ(replay_tool({"run", moment, "-o", again}).status, 0);
  const std::string types = "use,hit,defeat,join,leave,end";
  EXPECT_EQ(replay_json({"events", again, "--type", types}),
            replay_json({"events", old, "--type", types, "--from", "590"}));

  std::string toml = bytes_of(moment);
  const std::string_view pack = "moment.fracaspack";
  toml.replace(toml.find(pack), pack.size(), fixture("packs/tiny-changed"));
  const Finished changed = replay_tool({"run", folder.write("changed.toml", toml)});
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.output, AllOf(HasSubstr("but found"), HasSubstr("Failed")));
}

TEST_F(Scenarios, PartTooLongForOneFileGoesOnInAnother) {
  RandomMatch match{tiny_pack(), 1, {.judging = Switch::off}};
  FileRecorder file{log, match.pack(), {match.world(), match.outcomes()}};
  const std::vector<Event> looks(100, {PlayerId{1}, Look{degrees(100)}});
  while (match.world().tick < Tick{900}) {
    match.step(looks);
    file.recorder().step(match.events(), match.world(), match.outcomes());
  }
  must(file.finish(match.world()));

  expect_to_repeat(must(MatchLog::open(log)), Tick{1}, Tick{900});
  ASSERT_TRUE(std::filesystem::remove(continuation_of(moment, 2)));
  EXPECT_THAT(read_scenario(moment).error().message, HasSubstr("moment.2.toml"));
}

TEST_F(Scenarios, PartThatCannotRepeatIsRefusedWithTheCause) {
  const auto cause_of = [&](const char* from, const char* to) {
    const Finished made = replay_tool({"scenario", log, "--from", from, "--to", to, "-o", moment});
    EXPECT_EQ(made.status, 1);
    EXPECT_FALSE(std::filesystem::exists(moment));
    return made.errors;
  };
  record_match(log, 700);
  EXPECT_THAT(cause_of("701", "800"), HasSubstr("the log has ticks 0 to 700"));
  std::string bytes = bytes_of(log);
  bytes[block_of(bytes, 121).end() - 9] ^= 1;
  folder.write("match.fracaslog", bytes);
  EXPECT_THAT(cause_of("100", "650"), HasSubstr("the log lacks ticks 121 to 600"));
  record_under_other_rules(log, 300);
  EXPECT_THAT(cause_of("0", "300"), HasSubstr("because it was recorded under rules version"));
}

TEST_F(Scenarios, MistakeInAWorldNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"entities = [{ id = 1, kind = 'bta' }]", R"(:4: unknown name "bta")"},
      {"match = [{ options.limit = 1 }]", R"(:4: unknown key "limit")"},
      {"match = [{ view_top = 1e9 }]", ":4: view_top must be a number from"},
      {"match = [{ contenders = 5000000000 }]", ":4: contenders must be a whole number of 32 bits"},
      {"match = [{}, {}]", ":4: one match only"},
      {"history = [{ marks = [[1, 2]] }]", ":4: marks must be a list"},
      {"players = [{ id = 1, character = 1 }]", ":3: "},
      {"tick = 10", ":2: ticks is the last tick, and the world starts at tick 10"},
      {"tick = 5\n[[input]]\ntick = 5\nend = 'decided'", ":6: the first step is tick 6"}};
  for (const auto& [toml, cause] : mistakes) {
    const auto scenario = parse_scenario(
        fmt::format("pack = '{}'\nticks = 9\n[world]\n{}", fixture("packs/tiny").string(), toml),
        "a.toml");
    ASSERT_FALSE(scenario) << toml;
    EXPECT_THAT(scenario.error().message, HasSubstr("a.toml" + cause));
  }
}

}  // namespace
}  // namespace fracas
