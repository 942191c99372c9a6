#include "client/replay/playback.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "client/replay/overview.hpp"
#include "client/replay/seek_cursor.hpp"
#include "shared/record/difference.hpp"
#include "shared/record/excerpt.hpp"
#include "shared/sim/capture.hpp"
#include "shared/sim/queries.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/logs/matches.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

constexpr int length = 1300;

std::string text_of(std::span<const EntityState> entities) {
  std::string text;
  for (const EntityState& state : entities) {
    for (const auto& [name, value] : fields_of(state)) text += fmt::format("{} {} ", name, value);
    text += '\n';
  }
  return text;
}

class Viewing : public testing::Test {
 protected:
  // As a live client would draw it.
  std::string played_at(int tick) const {
    const World& world = played.worlds[static_cast<std::size_t>(tick)];
    std::vector<EntityState> entities;
    for (const Entity& entity : world.entities) {
      if (in_play(entity)) entities.push_back(state_of(entity, world, *pack));
    }
    return text_of(entities);
  }

  void expect_random_seeks_to_equal_the_straight_run() const {
    Playback straight = must(Playback::open(log));
    std::vector<std::string> scenes;
    for (int half = 0; half <= 2 * length; ++half) {
      scenes.push_back(text_of(straight.seek(half / 2.0).entities));
    }
    Playback jumping = must(Playback::open(log));
    Random random{7};
    int half = 0;
    for (int seek = 0; seek < 200; ++seek) {
      half = random.below(4) == 0 ? random.below(2 * length + 1)
                                  : std::clamp(half + random.below(200) - 100, 0, 2 * length);
      ASSERT_EQ(text_of(jumping.seek(half / 2.0).entities), scenes[static_cast<std::size_t>(half)])
          << "seek " << seek << " of seed 7, to tick " << half / 2.0;
    }
  }

  ScratchFolder folder;
  std::filesystem::path log = folder / "match.fracaslog";
  SharedPack pack = tiny_pack();
  PlayedMatch played = record_match(log, length);
};

TEST(StoredLog, GivesTheHudItsMarkersAndTheReadingsOfWhoIsFollowed) {
  Playback ctf = must(Playback::open(fixture("logs/modes/ctf.fracaslog")));
  EXPECT_EQ(ctf.seek(60).markers.size(), 2);

  Playback race = must(Playback::open(fixture("logs/modes/race.fracaslog")));
  race.seek(60);
  const PlayerId racer = race.somebody_to_follow({});
  const Scene& scene = race.seek(race.ticks().last.number - 1, racer);
  EXPECT_NE(scene.objective, ZoneId::none);
  EXPECT_TRUE(std::ranges::any_of(scene.readings, &Reading::value));
  const std::size_t with_a_player = scene.readings.size();
  EXPECT_LT(race.seek(60).readings.size(), with_a_player);
}

TEST_F(Viewing, EveryTickIsShownAsItWasPlayedWithEachOutcomeOnce) {
  Playback playback = must(Playback::open(log));
  for (int tick = 1; tick <= length; ++tick) {
    const Scene& scene = playback.seek(tick);
    ASSERT_EQ(text_of(scene.entities), played_at(tick)) << tick;
    ASSERT_TRUE(scene.outcomes == played.outcomes[static_cast<std::size_t>(tick)]) << tick;
    ASSERT_TRUE(playback.seek(tick + 0.5).outcomes.empty()) << tick;
  }
  EXPECT_EQ(playback.notice(), "");
}

TEST_F(Viewing, RandomSeeksEqualTheStraightRun) { expect_random_seeks_to_equal_the_straight_run(); }

TEST_F(Viewing, RandomSeeksEqualTheStraightRunUnderOtherRules) {
  record_under_other_rules(log, length);
  expect_random_seeks_to_equal_the_straight_run();
}

TEST_F(Viewing, SingleStepsGoBackAcrossAKeyframeAndBringNoOutcomes) {
  Playback playback = must(Playback::open(log));
  for (int tick = 665; tick >= 535; --tick) {
    const Scene& scene = playback.seek(tick);
    ASSERT_EQ(text_of(scene.entities), played_at(tick)) << tick;
    ASSERT_TRUE(scene.outcomes.empty());
  }
}

TEST_F(Viewing, PartOfATickLiesBetweenItsNeighboursAndTheFocusFollows) {
  Playback playback = must(Playback::open(log));
  const auto x_at = [&](double tick) { return playback.seek(tick, PlayerId{1}).focus.x; };
  const World& world = played.worlds[10];
  EXPECT_EQ(x_at(10), to_pixels(character_of(world, world.players[0]).position.x));
  ASSERT_NE(x_at(10), x_at(11));
  EXPECT_DOUBLE_EQ(x_at(10.25), std::lerp(x_at(10), x_at(11), 0.25));
}

TEST_F(Viewing, LogOfOtherRulesPlaysFromItsViewTrackAndSaysSo) {
  played = record_under_other_rules(log, length);
  Playback playback = must(Playback::open(log));
  for (int tick = 1; tick <= length; ++tick) {
    const Scene& scene = playback.seek(tick);
    ASSERT_EQ(scene.tick, tick);
    ASSERT_TRUE(scene.outcomes == played.outcomes[static_cast<std::size_t>(tick)]) << tick;
    ASSERT_TRUE(tick % 6 != 0 || text_of(scene.entities) == played_at(tick)) << tick;
  }
  EXPECT_THAT(playback.notice(), testing::HasSubstr("rules version"));
  EXPECT_FALSE(playback.fields_of(played.worlds.back().players[0].character).empty());
}

TEST_F(Viewing, LogThatDivergesShowsWhatWasRecordedAndSaysSo) {
  played = record_match(log, length, tiny_pack("tiny-changed"));
  rewrite_log(log, log, [](logfile::Entry& /*entry*/) {});
  Playback playback = must(Playback::open(log));
  EXPECT_EQ(text_of(playback.seek(300).entities), played_at(300));
  EXPECT_THAT(playback.notice(), testing::HasSubstr("diverges"));
}

TEST_F(Viewing, WatchingGoesOnFromTheKeyframeAfterADamagedBlock) {
  std::string bytes = bytes_of(log);
  bytes[block_of(bytes, 121).end() - 9] ^= 1;
  folder.write(log.filename(), bytes);
  Playback playback = must(Playback::open(log));
  EXPECT_THAT(read_overview(playback.log()).flaws.front(), testing::HasSubstr("ticks 121 to 132"));
  EXPECT_EQ(text_of(playback.seek(120).entities), played_at(120));
  for (const double tick : {121, 400}) {
    const Scene& scene = playback.seek(tick);
    EXPECT_EQ(scene.tick, 600);
    EXPECT_EQ(text_of(scene.entities), played_at(600));
  }
}

TEST_F(Viewing, AStepBackCrossesAGapUnderAnyRules) {
  for (const bool other_rules : {false, true}) {
    if (other_rules) played = record_under_other_rules(log, length);
    std::string bytes = bytes_of(log);
    const PlacedBlock damaged = block_of(bytes, 125);
    const int last = damaged.block_header.first.number - 1;
    bytes[damaged.end() - 9] ^= 1;
    Playback playback = must(Playback::open(folder.write("damaged.fracaslog", bytes)));
    ASSERT_EQ(playback.seek(599).tick, 600);
    const Scene& scene = playback.seek(playback.back_over_gap(599));
    EXPECT_EQ(scene.tick, last);
    EXPECT_EQ(text_of(scene.entities), played_at(other_rules ? last / 6 * 6 : last));
    for (const double had : {50.5, 600.0, 1e18}) EXPECT_EQ(playback.back_over_gap(had), had);
  }
}

TEST_F(Viewing, TheTickOfADamagedKeyframeComesFromTheChapterBefore) {
  std::string bytes = bytes_of(log);
  bytes[block_of(bytes, 600, logfile::BlockType::keyframe).end() - 9] ^= 1;
  Playback playback = must(Playback::open(folder.write(log.filename(), bytes)));
  ASSERT_EQ(playback.seek(1199).tick, 1200);
  EXPECT_EQ(text_of(playback.seek(playback.back_over_gap(1199)).entities), played_at(600));
}

TEST_F(Viewing, ACraftedLogBringsOnlySoManyOutcomesAndOnlySoMuchText) {
  record_match(log, 20);
  rewrite_log(log, log, [](logfile::Entry& entry) {
    if (entry.keyframe) return;
    const auto words = [&](std::size_t size) { return entry.texts.intern(std::string(size, 'a')); };
    entry.reports.assign(1000, {.type = OutcomeType::wave});
    entry.chat.push_back({words(logfile::max_name_size), words(logfile::max_text_size)});
  });
  Playback playback = must(Playback::open(log));
  EXPECT_EQ(playback.seek(20).outcomes.size(), max_outcomes_ahead);
  const Overview overview = read_overview(playback.log());
  ASSERT_FALSE(overview.chat.empty());
  EXPECT_EQ(overview.chat.front().name.size(), 64);
  EXPECT_EQ(overview.chat.front().text.size(), 800);
}

TEST_F(Viewing, LogThatIsCutShortPlaysToItsLastWholeBlock) {
  const std::string bytes = bytes_of(log);
  folder.write(log.filename(), bytes.substr(0, block_of(bytes, 121).end() - 9));
  Playback playback = must(Playback::open(log));
  EXPECT_EQ(text_of(playback.seek(1e9).entities), played_at(120));
  EXPECT_EQ(playback.seek(std::nan("")).tick, 0);
  EXPECT_THAT(read_overview(playback.log()).flaws.front(), testing::HasSubstr("cut short"));
  EXPECT_EQ(playback.ticks(), (TickRange{{0}, {120}}));
  EXPECT_FALSE(playback.summary().complete);
}

TEST_F(Viewing, LogWhoseLastBlockIsDamagedEndsBeforeIt) {
  std::string bytes = bytes_of(log);
  const PlacedBlock damaged = block_of(bytes, length);
  bytes[damaged.end() - 9] ^= 1;
  for (const PlacedBlock& block : blocks_in(bytes)) {
    const bool closes =
        block.block_header.type == logfile::BlockType::keyframe && block.offset > damaged.offset;
    if (closes) bytes[block.end() - 9] ^= 1;
  }
  Playback playback = must(Playback::open(folder.write(log.filename(), bytes)));
  const Tick last = damaged.block_header.first - Ticks{1};
  EXPECT_EQ(playback.ticks().last, last);
  EXPECT_EQ(text_of(playback.seek(1e9).entities), played_at(last.number));
}

TEST_F(Viewing, TheOverviewComesOnceFromAnotherThreadWhileTheLogPlays) {
  Playback playback = must(Playback::open(log));
  OverviewReader reader{playback.log()};
  EXPECT_EQ(text_of(playback.seek(700).entities), played_at(700));
  std::optional<Overview> overview;
  ASSERT_TRUE(eventually([&] { return (overview = reader.take()).has_value(); }));
  EXPECT_EQ(overview->defeats.size(), read_overview(playback.log()).defeats.size());
  EXPECT_FALSE(reader.take());

  const std::stop_source stop;
  stop.request_stop();
  EXPECT_TRUE(read_overview(playback.log(), stop.get_token()).defeats.empty());
}

TEST_F(Viewing, AnExcerptVerifiesAndShowsTheSameTicks) {
  const auto part = folder / "part.fracaslog";
  const TickRange ticks{{555}, {777}};
  const MatchLog whole = must(MatchLog::open(log));
  EXPECT_FALSE(write_excerpt(whole, ticks, part, [](double share) { return share < 0.5; }));
  EXPECT_FALSE(exists(part));
  must(write_excerpt(whole, ticks, part, [](double) { return true; }));
  EXPECT_TRUE(must(verify_log(part)).passed());
  Playback playback = must(Playback::open(part));
  EXPECT_EQ(playback.ticks(), ticks);
  EXPECT_EQ(text_of(playback.seek(777).entities), played_at(777));
}

TEST_F(Viewing, AVerdictBetweenTwoViewsShowsUnderOtherRules) {
  record_match(log, 63);
  rewrite_log(log, log, [](logfile::Entry& entry) {
    entry.rules_version = rules_version + 1;
    if (entry.tick != Tick{63} || entry.keyframe) return;
    entry.reports.push_back(
        {.type = OutcomeType::end, .actor = {.player = PlayerId{3}}, .verdict = Verdict::won});
  });
  const std::string bytes = bytes_of(log);
  folder.write(log.filename(), bytes.substr(0, block_of(bytes, 63).end()));
  Playback playback = must(Playback::open(log));
  EXPECT_EQ(playback.seek(62).match.verdict, Verdict::undecided);
  EXPECT_EQ(playback.seek(63).match.winner, PlayerId{3});
}

TEST_F(Viewing, MarksStandingsChatAndFieldsAreThoseOfTheMatch) {
  Playback playback = must(Playback::open(log));
  const Overview overview = read_overview(playback.log());
  EXPECT_TRUE(overview.chat_until(Tick{29}).empty());
  playback.seek(length);
  ASSERT_EQ(overview.chat_until(Tick{length}).size(), 1U);
  EXPECT_EQ(overview.chat[0].text, "good luck");

  const World& world = played.worlds.back();
  std::size_t falls = 0;
  for (const Player& player : world.players) falls += static_cast<std::size_t>(player.falls);
  EXPECT_GT(falls, 0U);
  EXPECT_EQ(overview.defeats.size(), falls);

  const Player best = std::ranges::max(world.players, {}, &Player::score);
  EXPECT_EQ(playback.standings().front().score, best.score);
  EXPECT_EQ(playback.name_of(best.character), name_of(world, best.character));
  const auto fields = playback.fields_of(best.character);
  const auto value_of = [&](const char* name) {
    const auto field = std::ranges::find(fields, name, &Playback::Field::name);
    return field == fields.end() ? "" : field->value;
  };
  EXPECT_EQ(value_of("kind"), "player");
  EXPECT_EQ(value_of("player.score"), std::to_string(best.score));
}

TEST(StoredLogs, EachPlaysFromItsFirstTickToItsLast) {
  int logs = 0;
  for (const auto& entry : std::filesystem::directory_iterator{fixture("logs")}) {
    if (entry.path().extension() != logfile::extension) continue;
    ++logs;
    Playback playback = must(Playback::open(entry.path()));
    EXPECT_TRUE(read_overview(playback.log()).flaws.empty()) << entry;
    for (Tick tick{1}; tick <= playback.ticks().last; ++tick) {
      ASSERT_FALSE(playback.seek(tick.number).entities.empty()) << entry << tick.number;
    }
    EXPECT_NE(playback.seek(playback.ticks().last.number).match.verdict, Verdict::undecided);
    EXPECT_EQ(playback.summary().match.winner, playback.seek(1e9).match.winner);
  }
  EXPECT_GT(logs, 0);
}

}  // namespace
}  // namespace fracas
