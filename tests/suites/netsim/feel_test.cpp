#include <cmath>

#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

TEST(Feel, NearlyAllPressesApplyOnTheirPredictedTick) {
  const Share share = presses_on_time(bad_weather, 3min, 1);
  EXPECT_GT(share.whole, 400);
  EXPECT_GE(share.percent(), 99.5);
}

TEST(Feel, PressesComeLateWhenJitterIsBeyondAllReason) {
  EXPECT_LT(presses_on_time({.round_trip = 150ms, .jitter = 900ms}, 30s, 1).percent(), 95);
}

TEST(Feel, NearlyAllBeamsAimedAtADrawnTargetHit) {
  const Share share = beams_that_hit(bad_weather, 3min, 1);
  EXPECT_GT(share.whole, 100);
  EXPECT_GE(share.percent(), 99);
}

TEST(Feel, BeamsMissWhenTheDelayIsPastTheRewindLimit) {
  EXPECT_LT(beams_that_hit({.round_trip = 700ms}, 1min, 1).percent(), 70);
}

TEST(Feel, NobodyIsDroppedInTenMinutesOfAwfulWeather) {
  EXPECT_EQ(players_dropped(awful_weather, 10min, 1).part, 0);
}

class EachMode : public testing::TestWithParam<std::string_view> {};
INSTANTIATE_TEST_SUITE_P(Feel, EachMode, testing::ValuesIn(mode_names),
                         [](const auto& mode) { return std::string(mode.param); });

TEST_P(EachMode, AnUnstruckPlayerIsSeldomCorrected) {
  EXPECT_LT(snapshots_corrected(built_in(GetParam()), bad_weather, 30s, 1).percent(), 1);
}

TEST_P(EachMode, AnUnstruckPlayerIsNeverCorrectedWhenNothingIsLost) {
  const Share share =
      snapshots_corrected(built_in(GetParam()), {.round_trip = 150ms, .jitter = 20ms}, 30s, 1);
  EXPECT_GT(share.whole, 850);
  EXPECT_EQ(share.part, 0);
}

TEST(Feel, TheHookingHandSpendsMuchOfItsTimeOnTheRope) {
  Simulation simulation({.playlist = playlist_of(peaceful(built_in("arena")))});
  Peer& peer = join(simulation, {}, bad_weather);
  peer.hand = hooking_hand();
  int hooked = 0;
  for (int look = 0; look < 600; ++look) {
    simulation.run(100ms);
    hooked += simulation.character(peer).swing == Swing::hooked ? 1 : 0;
  }
  EXPECT_GT(hooked, 120);
}

TEST(Feel, HookingCorrectsAPlayerNoMoreOftenThanRunning) {
  const auto corrections = [](Gait gait) {
    std::uint64_t sum = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed)
      sum += snapshots_corrected(built_in("arena"), bad_weather, 10min, seed, gait).part;
    return sum;
  };
  // A run of losses makes a press late about once in two hours, in either gait.
  constexpr std::uint64_t by_chance = 2;
  EXPECT_LE(corrections(Gait::hooking), corrections(Gait::running) + by_chance);
}

TEST(Feel, HooksPadsTeleportersAndMovingPlatformsArePredictedExactly) {
  for (const MapId map : built_in("race")->rotation) {
    // What a script decides is not predicted, and nor is what an item gives.
    const SharedPack course = altered(built_in("race"), [&](Pack& copy) {
      copy.script.reset();
      copy.rotation = {map};
      Map& changed = copy.maps[index_of(map)];
      // Beside each of them, since a restless player gets nowhere.
      for (const Zone& zone : changed.zones) {
        if (zone.leads_to || copy[zone.zone_class].launch != Vec{})
          changed.spawn_points.push_back({zone.box.centre().x, zone.box.bottom - pixels(20)});
      }
    });
    for (std::uint64_t seed = 1; seed <= 4; ++seed)
      EXPECT_EQ(snapshots_corrected(course, {.round_trip = 150ms, .jitter = 20ms}, 20s, seed,
                                    Gait::hooking)
                    .part,
                0)
          << seed;
  }
}

TEST(Feel, AHookShowsInTheFrameOfThePressAndHoldsOnTheServer) {
  const SharedPack pack = shooting_range();
  Simulation simulation({.playlist = playlist_of(pack)});
  Peer& peer = join(simulation, {}, {.round_trip = 200ms});
  simulation.run(2s);
  peer.controls = {.hook = true, .aim = degrees(90)};
  peer.run_frame(peer.next_frame_at, true);
  EXPECT_TRUE(drawn(peer, peer)->is(EntityFlags::hooked));
  simulation.run(2s);
  EXPECT_EQ(simulation.character(peer).swing, Swing::hooked);
  EXPECT_EQ(simulation.tape.actions_of<Attack>(peer.link().player()).size(), 1);
  peer.controls = {};
  simulation.run(1s);
  EXPECT_EQ(simulation.character(peer).swing, Swing::none);
}

TEST(Feel, MovementAndAttacksShowInTheFrameOfThePress) {
  const SharedPack pack = shooting_range();
  Simulation simulation({.playlist = playlist_of(pack)});
  Peer& peer = join(simulation, {}, {.round_trip = 200ms});
  simulation.run(2s);
  const double x = drawn_at(peer, peer).x;
  peer.forget_shown();

  peer.controls = {.direction = {1, 0}, .attack = skill_named(pack, "bolt")};
  peer.run_frame(peer.next_frame_at, true);

  EXPECT_GT(drawn_at(peer, peer).x, x);
  EXPECT_EQ(count_deeds(peer.shown, OutcomeType::use, peer.link().player()), 1);
  EXPECT_EQ(peer.link().scene()->entities.size(), 2);  // with the bolt
}

TEST(Feel, ATapBetweenTwoTicksStillJumps) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  peer.frame_time = 1ms;
  simulation.run(1s);
  peer.hand = [frames = 0](Peer& /*self*/) mutable { return Controls{.jump = frames++ == 0}; };
  simulation.run(1s);
  const auto moves = simulation.tape.actions_of<Move>(peer.link().player());
  EXPECT_EQ(std::ranges::count_if(moves, [](const auto& move) { return move.second.jump; }), 1);
}

TEST(Feel, AHeldButtonAttacksAtTheCooldownAndEachAttackShowsOnce) {
  const SharedPack pack = shooting_range();
  Simulation simulation({.playlist = playlist_of(pack)});
  Peer& peer = join(simulation, {}, bad_weather);
  peer.controls.attack = skill_named(pack, "bolt");
  simulation.run(5850ms);
  peer.controls = {};
  simulation.run(1s);
  const auto used = count_deeds(simulation.tape.outcomes, OutcomeType::use, peer.link().player());
  EXPECT_EQ(used, 6s / (*pack)[skill_named(pack, "bolt")].cooldown);
  EXPECT_EQ(count_deeds(peer.shown, OutcomeType::use, peer.link().player()), used);
}

TEST(Feel, TwoAttacksShowOnceEachWhenTheClockWentBackBetweenThem) {
  const SkillId skill{0};
  PredictedUses uses;
  ASSERT_TRUE(uses.add(RoomTick{100}, skill) && uses.add(RoomTick{90}, skill));
  EXPECT_TRUE(uses.confirm(RoomTick{100}, skill));
  EXPECT_TRUE(uses.confirm(RoomTick{101}, skill));
  EXPECT_FALSE(uses.confirm(RoomTick{102}, skill));
}

TEST(Feel, ACorrectionFadesIn) {
  const SharedPack pack = altered(shooting_range(), [](Pack& copy) {
    for (Skill& skill : copy.skills) skill.knockback = pixels(10);
  });
  Simulation simulation({.playlist = playlist_of(pack)});
  Peer& victim = join(simulation, {}, {.round_trip = 200ms});
  Peer& shooter = join(simulation);
  simulation.run(1s);
  const double start = drawn_at(victim, victim).x;
  shooter.controls = {.attack = skill_named(pack, "beam"), .aim = drawn_at(shooter, victim)};
  double x = start;
  double longest_stride = 0;
  victim.hand = [&](Peer& self) {
    const double now = drawn_at(self, self).x;
    longest_stride = std::max(longest_stride, std::abs(now - std::exchange(x, now)));
    return Controls{};
  };
  simulation.run(800ms);
  ASSERT_GT(victim.link().stats().corrections, 0);
  EXPECT_GT(std::abs(x - start), 20);
  EXPECT_LT(longest_stride, std::abs(x - start) / 3);
  EXPECT_NEAR(x, to_pixels(simulation.character(victim).position.x), 0.5);
}

TEST(Feel, OthersMoveSmoothlyAtAnyFrameRate) {
  for (const int frames_a_second : {30, 60, 75, 240}) {
    Simulation simulation({.playlist = playlist_of(shooting_range())});
    Peer& viewer = join(simulation, {}, bad_weather);
    Peer& runner = join(simulation);
    viewer.frame_time = Duration{1s} / frames_a_second;
    simulation.run(3s);
    const double start = drawn_at(viewer, runner).x;
    runner.controls.direction.x = start < 200 ? 1 : -1;
    simulation.run(500ms);
    std::vector<double> places;
    viewer.hand = [&](Peer& self) {
      places.push_back(drawn_at(self, runner).x);
      return Controls{};
    };
    simulation.run(700ms);
    const double stride = 4.5 * ticks_per_second / frames_a_second;
    for (std::size_t i = 2; i < places.size(); ++i) {
      EXPECT_NEAR(std::abs(places[i] - places[i - 1]), stride, stride * 0.3) << frames_a_second;
    }
  }
}

TEST(Feel, InterpolationDelayAdaptsToLossAndJitter) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  simulation.run(15s);
  const NetStats calm = peer.link().stats();
  peer.weather = {.round_trip = 100ms, .jitter = 40ms, .loss = 0.15};
  simulation.run(15s);
  const NetStats& rough = peer.link().stats();
  EXPECT_GT(rough.interpolation_ms, calm.interpolation_ms + 30);
  EXPECT_NEAR(calm.ping_ms, 35, 20);
  EXPECT_NEAR(rough.ping_ms, 150, 35);
  EXPECT_EQ(calm.loss_down, 0);
  EXPECT_NEAR(rough.loss_down, 0.15, 0.08);
  EXPECT_NEAR(rough.loss_up, 0.15, 0.08);
}

TEST(Feel, TheClientFollowsTheServersClockThroughDriftAndStalls) {
  for (const double drift : {-0.002, 0.002}) {
    Simulation simulation({.playlist = playlist_of(shooting_range())});
    Peer& peer = join(simulation, {}, {.round_trip = 80ms});
    peer.drift = drift;
    peer.hand = restless_hand();
    for (const Duration stall : {0ms, 100ms, 700ms, 2500ms}) {
      simulation.stall_server(stall);
      simulation.run(stall + 5s);
      const std::uint64_t late = simulation.room().status().counters.late_commands;
      simulation.run(15s);
      EXPECT_EQ(simulation.room().status().counters.late_commands, late);
      EXPECT_NEAR(peer.link().scene()->tick - simulation.world().tick.number, 4, 3);
    }
  }
}

class Storm : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seed, Storm, testing::Range<std::uint64_t>(0, 24));

TEST_P(Storm, PassesAndLeavesEveryClientRight) {
  EXPECT_EQ(fault_in(survive_storm(GetParam())), "");
}

TEST(Checks, NoticeAMissingOutcomeADoubledOneAndAWrongView) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  join(simulation);
  ASSERT_EQ(fault_in(check_convergence(simulation)), "");
  const std::size_t settled = simulation.tape.outcomes.size();
  peer.shown.push_back(simulation.tape.outcomes.back());
  peer.showings.push_back({peer.link().pack().get(), true});
  EXPECT_FALSE(check_outcomes(peer, simulation.tape, settled));
  peer.forget_shown();
  EXPECT_FALSE(check_outcomes(peer, simulation.tape, settled));
  World world = simulation.world();
  ASSERT_EQ(fault_in(check_view(peer.link(), world)), "");
  world.entities.back().position.x += pixels(2);
  EXPECT_FALSE(check_view(peer.link(), world));
}

}  // namespace
}  // namespace fracas::netsim
