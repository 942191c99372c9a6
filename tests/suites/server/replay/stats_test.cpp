// `stats`, `simulate` and the report of many logs.
#include <gmock/gmock.h>

#include "server/stats/in_order.hpp"
#include "server/stats/pack_comparison.hpp"
#include "server/story/scorekeeper.hpp"
#include "server/story/use_tracker.hpp"
#include "tests/suites/server/replay/tool.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

json named(const json& list, std::string_view name) {
  for (const json& row : list) {
    if (row["name"] == name) return row;
  }
  return {};
}

// Uses, those that hit, damage and defeats.
json attacks_of(const json& row) {
  return {row.at("uses"), row.at("uses_that_hit"), row.at("damage"), row.at("defeats")};
}

class Stats : public testing::Test {
 protected:
  // The tiny pack, with matches of ten seconds.
  std::string brief_pack(const std::string& name, std::string_view more = "") const {
    const std::string toml = fmt::format("extends = '{}'\nrules.time_limit = '10 s'\n{}",
                                         fixture("packs/tiny").string(), more);
    return folder.write(name + "/pack.toml", toml).parent_path();
  }

  ScratchFolder folder;
};

TEST_F(Stats, AccuracyAndDamageEqualTheFiguresWorkedOutByHand) {
  folder.write("range/pack.toml", fmt::format(R"(extends = '{}'
    skills.bolt.shot = {{ speed = 4, count = 3, spread = 2 }}
    skills.whirlwind.knockback = 0
    kinds.dummy = {{ role = "monster", hitbox = {{ circle = 20 }}, hp = 8 }}
    kinds.crate = {{ role = "obstacle", hitbox = {{ circle = 10 }}, hp = 100 }})",
                                              fixture("packs/tiny").string()));
  // A bolt is three pellets of 1 damage, and takes 39 ticks to reach the dummy.
  const auto scenario = folder.write("range.toml", R"(pack = "./range"
    ticks = 300
    bare = true
    place = [
      { kind = "player", name = "Ada", at = [120, 336] }, { kind = "dummy", at = [300, 330] },
      { kind = "player", name = "Bo", at = [60, 336] }, { kind = "player", name = "Cy", at = [70, 336] },
      { kind = "crate", at = [120, 280] }]
    input = [
      { tick = 1, player = "Ada", attack = "bolt", aim = 0 },    # hits for 3
      { tick = 5, player = "Ada", attack = "bolt", aim = 0 },    # refused by the cooldown
      { tick = 16, player = "Ada", attack = "bolt", aim = 0 },   # hits for 3
      { tick = 31, player = "Ada", attack = "bolt", aim = 90 },  # into the floor, before those land
      { tick = 70, player = "Ada", attack = "bolt", aim = 270 }, # into the crate, which is no hit
      { tick = 90, player = "Ada", attack = "bolt", aim = 0 },   # takes the dummy's last 2
      { tick = 100, player = "Ada", attack = "whirlwind" },      # 2 each from Bo and Cy
      { tick = 150, player = "Ada", attack = "whirlwind" },      # their last 2 each
      { tick = 190, player = "Ada", attack = "whirlwind" },      # they are not back yet
      { tick = 160, player = "Bo", attack = "bolt", aim = 0 }]   # refused: he is down
    expect = [{ type = "hit", target = "crate", skill = "bolt", count = 3 }])");
  ASSERT_EQ(replay_tool({"run", scenario, "-o", folder / "range.fracaslog"}).status, 0);

  const json stats = replay_json({"stats", folder / "range.fracaslog"}).at(0);
  EXPECT_EQ(attacks_of(named(stats["skills"], "bolt")), (json{5, 3, 8, 1}));
  EXPECT_EQ(named(stats["skills"], "bolt")["accuracy"], 0.6);
  EXPECT_EQ(attacks_of(named(stats["skills"], "whirlwind")), (json{3, 2, 8, 2}));
  EXPECT_EQ(named(stats["skills"], "beam")["accuracy"], nullptr);
  EXPECT_EQ(attacks_of(named(stats["players"], "Ada")), (json{8, 5, 16, 3}));
  EXPECT_EQ(attacks_of(named(stats["maps"], "yard")), (json{8, 5, 16, 3}));
  const json bo = named(stats["players"], "Bo");
  EXPECT_EQ((json{bo["uses"], bo["damage_taken"], bo["falls"], bo["mean_life_ticks"]}),
            (json{0, 4, 1, 150}));
  EXPECT_EQ((json{stats["matches"], stats["decided"], stats["mean_ticks"]}), (json{1, 0, 300}));
  EXPECT_THAT(replay_tool({"stats", folder / "range.fracaslog"}).output,
              testing::ContainsRegex("bolt +5 +60.0% +8 +1 +1.60"));
}

TEST_F(Stats, EachHitIsTracedToTheTickAtWhichItsProjectileWasFired) {
  const PlayedMatch played = record_match(folder / "a", 2500);
  const MatchLog log = must(MatchLog::open(folder / "a"));
  replay::Roster roster;
  replay::UseTracker tracker{*log.pack()};
  int traced_back = 0;
  for (auto cursor = log.cursor(); cursor.advance(); tracker.end_entry(cursor.entry())) {
    Tick fired;
    for (const replay::StoryEvent& event : roster.follow(cursor.entry())) {
      const auto* use = tracker.follow(event);
      if (event.type == OutcomeType::use) fired = event.tick;
      if (event.type == OutcomeType::impact) {
        const World& before = played.worlds[static_cast<std::size_t>(event.tick.number - 1)];
        const Entity* projectile = find_entity(before, event.target.entity);
        fired = projectile ? projectile->born_at : event.tick;
      }
      if (event.type != OutcomeType::hit || event.skill == SkillId::none) continue;
      ASSERT_TRUE(use && use->tick == fired) << event.tick.number;
      traced_back += fired < event.tick ? 1 : 0;
    }
  }
  EXPECT_GT(traced_back, 20);
}

TEST_F(Stats, ARoomCountsAsTheLogDoesAndGoesOnFromItWhenItResumes) {
  const PlayedMatch played = record_match(folder / "a", 2500);
  const SharedPack pack = tiny_pack();
  replay::Scorekeeper scorekeeper{*pack, played.worlds.front()};
  for (std::size_t tick = 1; tick <= 2000; ++tick)
    scorekeeper.take(played.outcomes[tick], played.worlds[tick]);

  const replay::Performances logged = replay::performances_in(folder / "a", Tick{2000});
  ASSERT_EQ(logged.size(), 4);
  const replay::Scorekeeper resumed{*pack, played.worlds[2000], logged};
  for (const Player& player : played.worlds[2000].players) {
    const replay::Performance performance = scorekeeper.of(player.id);
    EXPECT_GT(performance.attacks.uses_that_hit, 0);
    EXPECT_EQ(performance.attacks.defeats, player.defeats);
    EXPECT_EQ(performance, resumed.of(player.id));
  }
}

TEST_F(Stats, SimulateGivesTheSameOnAnyNumberOfCoresAndWhatStatsOfItsLogsGives) {
  const std::string pack = brief_pack("brief");
  const auto simulate = [&](const char* seed, const char* jobs, const char* output) {
    return replay_json({"simulate", "--pack", pack, "--bots", "3", "--matches", "5", "--seed", seed,
                        "--jobs", jobs, "-o", folder / output})
        .at(0);
  };
  const json alone = simulate("7", "1", "logs");
  EXPECT_EQ((json{alone["matches"], alone["decided"], alone["mean_ticks"]}), (json{5, 5, 600}));
  EXPECT_EQ(named(alone["players"], "Sprocket")["bot"], true);
  EXPECT_EQ(simulate("7", "4", "logs"), alone);
  EXPECT_NE(simulate("8", "1", "other"), alone);
  EXPECT_EQ(replay_json({"stats", folder / "logs"}).at(0), alone);

  std::map<std::string, int> wins;
  for (const auto& log : std::filesystem::directory_iterator{folder / "logs"}) {
    EXPECT_TRUE(must(verify_log(log)).passed());
    ++wins[replay_json({"info", log.path()}).at(0).value("winner", "")];
  }
  for (const json& player : alone["players"]) EXPECT_EQ(player["wins"], wins[player["name"]]);
}

TEST_F(Stats, SimulatePitsLevelsAgainstEachOtherOnBothSides) {
  const std::string pack =
      folder.write("duel/pack.toml", "extends = 'arena-teams'\nrules.score_limit = 40")
          .parent_path();
  const json result = replay_json({"simulate", "--pack", pack, "--map", "meadow", "--bots", "4",
                                   "--matches", "4", "--bot-level", "hard,Easy"})
                          .at(0);
  const json map = named(result["maps"], "meadow");
  EXPECT_EQ(map["wins_by_level"], (json{{"easy", 0}, {"hard", 4}}));
  EXPECT_EQ(map["wins_by_team"], (json{2, 2}));
  EXPECT_EQ(map["decided_early"], 4);
  EXPECT_EQ(replay_json({"simulate", "--pack", brief_pack("brief"), "--matches", "1"})
                .at(0)["decided_early"],
            0);
  EXPECT_EQ(replay_tool({"simulate", "--pack", pack, "--bot-level", "hard,odd"}).status, 2);
}

TEST_F(Stats, ComparisonFindsARealChangeAndNoneBetweenEqualPacks) {
  const std::string pack = brief_pack("brief");
  const auto changes_with = [&](const std::string& other) {
    const json result = replay_json({"simulate", "--pack", pack, "--against", other, "--bots", "3",
                                     "--matches", "12"})
                            .at(0);
    std::map<std::string, json> changed;
    for (const json& change : result["changes"]) {
      if (change["significant"]) changed[change["skill"].dump() + change["figure"].dump()] = change;
    }
    return changed;
  };
  EXPECT_THAT(changes_with(pack), testing::IsEmpty());
  const json fewer = changes_with(brief_pack("slow", "skills.bolt.cooldown = 300"))
                         .at(R"("bolt""uses_per_match")");
  EXPECT_LT(fewer["interval"][1], 0);
  EXPECT_LE(fewer["after"], 3 * 2 + 5);  // two of each bot, and five of the crabs
}

TEST(StudentT, HasItsKnownValues) {
  EXPECT_NEAR(replay::student_t(0.95, 1), 12.706, 0.001);
  EXPECT_NEAR(replay::student_t(0.95, 2), 4.303, 0.001);
  EXPECT_NEAR(replay::student_t(0.99, 9), 3.250, 0.001);
  EXPECT_NEAR(replay::student_t(0.95, 1'000'000), 1.960, 0.001);
}

TEST(PairedRatio, OfAMeanGivesThePairedTInterval) {
  // The differences 1, 2 and 6 have a variance of 7.
  replay::PairedRatio ratio;
  ratio.add({10, 1}, {11, 1});
  EXPECT_FALSE(ratio.margin(0.95));
  ratio.add({50, 1}, {52, 1});
  ratio.add({30, 1}, {36, 1});
  EXPECT_NEAR(*ratio.margin(0.95), 4.303 * std::sqrt(7.0 / 3), 0.001);
}

TEST(PackComparison, TakesNoiseForAChangeInAtMostOneComparisonOfTwenty) {
  Random random{1};
  const auto noise = [&] {
    replay::Statistics match;
    for (const char* skill : {"a", "b", "c", "d", "e"}) {
      const std::int64_t uses = 50 + random.below(50);
      match.skills[{"", skill}] = {uses, random.below(uses), random.below(300), random.below(20)};
    }
    return match;
  };
  int false_alarms = 0;
  for (int trial = 0; trial < 200; ++trial) {
    replay::PackComparison comparison;
    for (int match = 0; match < 12; ++match) {
      const replay::Statistics before = noise();
      comparison.add(before, noise());
    }
    false_alarms += std::ranges::any_of(comparison.changes(), &replay::Change::is_significant);
  }
  EXPECT_LE(false_alarms, 15);  // 10 at that rate, and chance
}

TEST(RunInOrder, HandsOverInOrderStopsWhenAskedAndPassesOnAnException) {
  std::vector<std::size_t> taken;
  const auto square = [](std::size_t number) {
    return number == 900 ? throw std::range_error{"900"} : number * number;
  };
  replay::run_in_order(500, 4, square, [&](std::size_t value) {
    EXPECT_EQ(value, taken.size() * taken.size());
    taken.push_back(value);
    return taken.size() < 300;
  });
  EXPECT_EQ(taken.size(), 300U);
  EXPECT_THROW(replay::run_in_order(1000, 4, square, [](std::size_t) { return true; }),
               std::range_error);
}

TEST_F(Stats, DamagedLogsAreNamedAndTheOthersCountOnceEach) {
  record_match(folder / "logs/a.fracaslog", 700);
  record_match(folder / "logs/deeper/b.fracaslog", 300);
  folder.write("logs/notes.txt", "no log");
  folder.write("logs/empty.fracaslog", "");
  const Finished run =
      replay_tool({"stats", folder / "logs", folder / "logs/a.fracaslog", "--json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.errors, AllOf(HasSubstr("empty.fracaslog"), Not(HasSubstr("notes.txt"))));
  const json stats = json::parse(run.output);
  EXPECT_EQ((json{stats["matches"], stats["mean_ticks"]}), (json{2, 500}));
  EXPECT_EQ(stats["damaged"], json{folder / "logs/empty.fracaslog"});

  EXPECT_EQ(replay_tool({"report", folder / "logs", "-o", folder / "a.html"}).status, 1);
  const json bolt = named(stats["skills"], "bolt");
  EXPECT_THAT(
      bytes_of(folder / "a.html"),
      AllOf(HasSubstr("2 matches"), HasSubstr("empty.fracaslog is damaged"),
            HasSubstr(fmt::format("bolt</bdi><td>{}<td>{:.1f}%<td>{}<td>", bolt["uses"].dump(),
                                  100 * bolt["accuracy"].get<double>(), bolt["damage"].dump()))));
  EXPECT_EQ(replay_tool({"report", folder / "logs", "-o", folder / "logs/a.fracaslog"}).status, 2);
}

TEST_F(Stats, LogOfOtherRulesCountsTheSame) {
  record_match(folder / "own", 700, tiny_pack("tiny-changed"));
  record_under_other_rules(folder / "other", 700);
  const json own = replay_json({"stats", folder / "own"}).at(0);
  EXPECT_GT(named(own["skills"], "bolt")["uses_that_hit"], 0);
  EXPECT_EQ(replay_json({"stats", folder / "other"}).at(0)["players"], own["players"]);
}

TEST_F(Stats, LogOfTheFirstReleaseCountsAndSaysWhatItLacks) {
  const std::string old = fixture("logs/format-1-rules-1.fracaslog");
  const json whole = replay_json({"stats", old}).at(0);
  int damage = 0;
  for (const json& hit : replay_json({"events", old, "--type", "hit"})) {
    if (hit.value("skill", "") == "bolt") damage += hit["damage"].get<int>();
  }
  EXPECT_GT(damage, 0);
  EXPECT_EQ(named(whole["skills"], "bolt")["damage"], damage);
  EXPECT_THAT(whole["notes"].dump(), AllOf(HasSubstr("aborted"), Not(HasSubstr("a life"))));

  ASSERT_EQ(replay_tool({"cut", old, "--from", "100", "-o", folder / "cut"}).status, 0);
  EXPECT_THAT(replay_tool({"stats", folder / "cut"}).errors, HasSubstr("when a life began"));
}

}  // namespace
}  // namespace fracas
