#include "shared/record/verify.hpp"

#include <gmock/gmock.h>

#include "proto/world.pb.h"
#include "shared/record/rerun.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using logfile::Entry;

class Verify : public testing::Test {
 protected:
  Verification verify_with(const std::function<void(Entry&)>& change) const {
    rewrite_log(log, folder / "changed", change);
    return must(verify_log(folder / "changed"));
  }

  ScratchFolder folder;
  std::filesystem::path log = folder / "match.fracaslog";
  PlayedMatch played = record_match(log, 700);
};

TEST_F(Verify, PassesALogAsItWasRecorded) {
  const Verification verification = verify_with([](Entry& /*entry*/) {});
  EXPECT_TRUE(verification.passed());
  EXPECT_EQ(verification.agreed, Ticks{700});
}

TEST_F(Verify, AlteredEventFailsAtItsTickAndNamesEntityFieldAndBothValues) {
  const Verification verification = verify_with([](Entry& entry) {
    for (logfile::EventRow& input : entry.inputs) {
      if (entry.tick == Tick{11} && input.player == PlayerId{2}) input.aim = degrees(7);
    }
  });
  ASSERT_FALSE(verification.passed());
  EXPECT_EQ(verification.divergence.value().tick, Tick{11});
  const Difference difference = verification.divergence->state.value();
  const World& world = played.worlds[12];
  const Entity& character = character_of(world, *find_player(world, PlayerId{2}));
  EXPECT_EQ(difference.tick, Tick{12});
  EXPECT_EQ(difference.entity, character.id);
  EXPECT_EQ(difference.name, "player-2");
  EXPECT_EQ(difference.field, "aim");
  EXPECT_EQ(std::get<std::int64_t>(difference.left), character.aim.tenths);
  EXPECT_EQ(std::get<std::int64_t>(difference.right), 70);
}

TEST_F(Verify, AlteredFieldOfAKeyframeIsNamedWithBothValues) {
  World altered = played.worlds[600];
  Entity& character = character_of(altered, altered.players[2]);
  const Tick before = std::exchange(character.coyote_until, Tick{1});
  const Verification verification = verify_with([&](Entry& entry) {
    if (!entry.keyframe || entry.tick != Tick{600}) return;
    entry.keyframe = keyframe_of(altered, entry.keyframe->reason);
  });
  const Difference difference = verification.divergence.value().state.value();
  EXPECT_EQ(difference.tick, Tick{600});
  EXPECT_EQ(difference.entity, character.id);
  EXPECT_EQ(difference.field, "coyote_until");
  EXPECT_EQ(std::get<std::int64_t>(difference.left), 1);
  EXPECT_EQ(std::get<std::int64_t>(difference.right), before.number);
}

TEST_F(Verify, AlteredHashOutcomeOrViewFailsAtItsTick) {
  const std::vector<std::function<void(Entry&)>> changes{
      [](Entry& entry) { entry.hash ^= 1; },
      [](Entry& entry) { entry.reports.push_back({.type = OutcomeType::end}); },
      [](Entry& entry) { entry.view.scores[0].score += 1; },
      [](Entry& entry) { entry.view.entities.pop_back(); }};
  for (const auto& change : changes) {
    const Verification verification = verify_with([&](Entry& entry) {
      if (entry.tick == Tick{606}) change(entry);
    });
    EXPECT_EQ(verification.divergence.value().tick, Tick{606});
  }
}

TEST_F(Verify, KeyframeThatIsNoWorldFails) {
  for (const int tick : {0, 600}) {
    EXPECT_FALSE(verify_with([&](Entry& entry) {
                   if (entry.keyframe && entry.tick.number == tick) entry.keyframe->world = "?";
                 }).passed());
  }
}

TEST(StoredWorld, FloodOfEmptyRecordsIsRefusedBeforeItIsParsed) {
  proto::World flood;
  for (std::size_t label = 0; label <= max_keyframe_records; ++label) flood.add_labels();
  proto::World parsed;
  EXPECT_FALSE(parse_world({.world = flood.SerializeAsString()}, parsed));
  EXPECT_EQ(parsed.labels_size(), 0);
}

TEST(StoredWorld, RowsThatTakeNoBytesAndLongNamesAreRefused) {
  proto::World world;
  proto::World parsed;
  world.add_labels()->set_name(std::string(logfile::max_name_size, 'x'));
  EXPECT_TRUE(parse_world({.world = world.SerializeAsString()}, parsed));
  world.mutable_labels(0)->mutable_name()->push_back('x');
  EXPECT_FALSE(parse_world({.world = world.SerializeAsString()}, parsed));
  world.clear_labels();
  world.add_tables()->set_size(1000);
  EXPECT_FALSE(parse_world({.world = world.SerializeAsString()}, parsed));
}

// No match compresses better than one in which all do the same.
TEST(Expansion, CrowdThatFallsAndRestsInStepStaysWithinTheLimit) {
  const SharedPack pack = tiny_pack();
  fracas::Setup setup{.spawning = Switch::off};
  for (const char* kind : {"crab", "fruit"}) {
    setup.placements.insert(setup.placements.end(), 1000,
                            {*find_named<KindId>(pack->kinds, kind), "", pixels(80, 40)});
  }
  const ScratchFolder folder;
  RandomMatch match{pack, 0, setup};
  FileRecorder recorder{folder / "log", pack, match.opening()};
  match.play(recorder.recorder(), 600);
  must(recorder.finish(match.world()));
  const MatchLog log = must(MatchLog::open(folder / "log"));
  auto cursor = log.cursor();
  while (cursor.advance()) {
  }
  EXPECT_THAT(cursor.flaws(), testing::IsEmpty());
}

TEST_F(Verify, TellsOtherRulesApartFromADivergence) {
  record_under_other_rules(log, 700);
  const Verification other = must(verify_log(log));
  EXPECT_FALSE(other.passed());
  EXPECT_FALSE(other.divergence);
  EXPECT_EQ(other.other_rules.value().version, rules_version + 1);

  // The same change, made without raising the version.
  const Verification own = verify_with([](Entry& entry) { entry.rules_version = rules_version; });
  EXPECT_FALSE(own.other_rules);
  EXPECT_EQ(own.divergence.value().tick, other.other_rules->tick);
}

TEST_F(Verify, PassesALogOfOtherRulesThatStillGivesEveryHash) {
  EXPECT_TRUE(verify_with([](Entry& entry) { entry.rules_version = rules_version + 1; }).passed());
}

TEST_F(Verify, ChangedPackShowsWhereTheMatchWouldHaveGoneDifferently) {
  const MatchLog opened = must(MatchLog::open(log));
  EXPECT_FALSE(must(play_under(opened, *tiny_pack())).divergence);

  const Alternative alternative = must(play_under(opened, *tiny_pack("tiny-changed")));
  const Divergence divergence = alternative.divergence.value();
  EXPECT_EQ(divergence.state.value().name, "spark");
  EXPECT_THAT(played.outcomes[static_cast<std::size_t>(divergence.tick.number)],
              testing::Contains(testing::Field(&Outcome::type, OutcomeType::use)));
  // Nothing is claimed past the view that shows the first difference.
  EXPECT_EQ(alternative.reached, divergence.tick - Ticks{1});
  EXPECT_THAT(alternative.scores, testing::IsEmpty());
  EXPECT_TRUE(!divergence.outcome || divergence.outcome->tick <= divergence.state->tick);
}

TEST_F(Verify, RerunToAnyTickGivesThatWorldAndItsOutcomes) {
  const MatchLog opened = must(MatchLog::open(log));
  for (const int tick : {0, 1, 599, 600, 601, 700}) {
    const Rerun rerun = must(rerun_to(opened, Tick{tick}));
    EXPECT_TRUE(*rerun.world() == played.worlds[static_cast<std::size_t>(tick)]) << tick;
  }
  EXPECT_THAT(rerun_to(opened, Tick{701}).error().message, testing::HasSubstr("ticks 0 to 700"));

  std::vector<Outcomes> outcomes;
  for (auto cursor = opened.cursor(); cursor.advance();) {
    if (outcomes.empty() || !cursor.entry().keyframe)
      outcomes.push_back(to_outcomes(cursor.entry()));
  }
  EXPECT_TRUE(outcomes == played.outcomes);
}

TEST(Translate, EveryTypeOfEventComesBackAsItWas) {
  std::vector<Event> events{{PlayerId{1}, Move{{-7, 1}, true}},
                            {PlayerId{1}, Move{{}, false, true}},
                            {PlayerId{2}, Look{{-5}}},
                            {PlayerId{3}, Attack{SkillId{99}, Angle{0}, Ticks{-3}}},
                            {PlayerId{3}, Attack{}},
                            {PlayerId{4}, Pick{}},
                            {PlayerId{5}, Join{"Ada", Controller::bot, Team{2}}},
                            {PlayerId{6}, Leave{}},
                            {PlayerId{6}, Leave{true}},
                            {PlayerId{7}, TakeOver{"Bo", Controller::bot}},
                            {PlayerId{8}, ChangeTeam{Team{9}, true}},
                            {PlayerId::none, Remove{EntityId{12}}},
                            {PlayerId::none, EndMatch{}},
                            {PlayerId::none, Abort{true}}};
  for (std::size_t verb = 0; verb < decide::verb_names.size(); ++verb)
    events.push_back({.action = Decision{*decide::verb_from(verb, {7, -2, 3, 4, 5}), "laps"}});
  ASSERT_EQ(events.back().action.index() + 1, std::variant_size_v<decltype(Event::action)>);
  Entry entry;
  to_inputs(events, adding_to(entry.texts), entry.inputs);
  std::vector<Event> back;
  to_events(entry, back);
  EXPECT_TRUE(back == events);
}

}  // namespace
}  // namespace fracas
