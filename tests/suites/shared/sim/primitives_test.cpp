#include <gmock/gmock.h>

#include "tests/suites/shared/sim/sandbox.hpp"

namespace fracas::sandbox {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

// On the floor, from `left` to `right`.
Box strip(std::int32_t left, std::int32_t right) {
  return {pixels(left), pixels(280), pixels(right), pixels(320)};
}

Event decided(decide::Verb verb, std::string variable = {}) {
  return {.action = Decision{verb, std::move(variable)}};
}

class Primitives : public testing::Test {
 protected:
  Primitives() { game.pack.script = Script{}; }

  void run_right(int ticks) {
    game.play({{ann, Move{{1, 0}}}});
    game.wait(ticks - 1);
  }
  EntityId self() { return game.body(ann).id; }
  EntityId spawn(KindId kind, Vec at) {
    const EntityId id = game.world.match.next_entity;
    game.play({decided(decide::Spawn{kind, Team::none, at})});
    return id;
  }
  const Entity& entity(EntityId id) { return *find_entity(game.world, id); }

  Game game{make_pack(), {{hero, "ann", pixels(100, 310)}, {hero, "bob", pixels(800, 310)}}};
};

TEST_F(Primitives, AZoneReportsEachEntryAndExitOnce) {
  const ZoneId zone = add_zone(game.pack, strip(150, 200));
  run_right(40);
  ASSERT_THAT(game.all(OutcomeType::enter), SizeIs(1));
  ASSERT_THAT(game.all(OutcomeType::exit), SizeIs(1));
  EXPECT_EQ(game.all(OutcomeType::enter)[0].tick, Tick{11});
  EXPECT_EQ(game.all(OutcomeType::exit)[0].zone, zone);
}

TEST_F(Primitives, NobodyIsTooFastForAThinZone) {
  add_zone(game.pack, strip(200, 201));
  std::get<Walk>(game.pack.kinds[0].motion).speed = pixels(300);
  run_right(1);
  EXPECT_THAT(game.all(OutcomeType::enter), SizeIs(1));
}

TEST_F(Primitives, APadThrowsAndItsSpeedLastsThroughTheFlight) {
  add_zone(game.pack, strip(90, 95), {.launch = pixels(9, -10)});
  game.wait(20);
  EXPECT_EQ(game.body(ann).velocity.x, pixels(9));
  EXPECT_LT(game.body(ann).position.y, pixels(230));
}

TEST_F(Primitives, ATeleporterKeepsTheSpeedAndMeetsNothingOnTheWay) {
  add_zone(game.pack, strip(113, 120), {}, {.leads_to = pixels(600, 310)});
  const EntityId bat_between = spawn(bat, pixels(300, 310));
  run_right(1);
  EXPECT_EQ(game.body(ann).position, pixels(600, 310));
  EXPECT_EQ(game.body(ann).velocity.x, pixels(4));
  EXPECT_EQ(game.body(ann).hp, 10);
  EXPECT_EQ(entity(bat_between).kind, bat);
}

TEST_F(Primitives, ALethalZoneDefeatsThroughAShield) {
  add_zone(game.pack, strip(120, 130), {.lethal = true});
  game.play({decided(decide::GiveEffect{.entity = self(), .ticks = 100, .shield = 1})});
  run_right(5);
  EXPECT_EQ(game.all(OutcomeType::defeat).at(0).hazard, Hazard::abyss);
}

TEST_F(Primitives, AClosedDoorStopsBodiesShotsAndBeams) {
  const ZoneId door = add_door(game.pack, strip(200, 210));
  game.body(bob).position.x = pixels(300);
  game.play({decided(decide::GiveSkill{self(), beam}), {ann, Attack{bolt}}, {ann, Attack{beam}}});
  run_right(60);
  EXPECT_EQ(game.body(ann).position.x, pixels(190));
  EXPECT_EQ(game.body(bob).hp, 10);

  game.play({decided(decide::OpenDoor{door}), {ann, Attack{beam}}});
  EXPECT_EQ(game.body(ann).position.x, pixels(194));
  EXPECT_EQ(game.body(bob).hp, 8);
}

TEST_F(Primitives, AClosedDoorStopsWhoStepsFromCellToCell) {
  game.pack.kinds[0].motion = GridStep{};
  game.body(ann).position = pixels(112, 304);
  add_door(game.pack, strip(200, 210));
  run_right(10);
  EXPECT_EQ(game.body(ann).position.x, pixels(176));
}

TEST_F(Primitives, AButtonHoldsItsDoorOpenWhileSomebodyIsOnIt) {
  add_door(game.pack, strip(500, 510));
  add_zone(game.pack, strip(120, 130), {}, {.opens = 1});
  run_right(5);
  EXPECT_EQ(game.world.match.open_doors, 1);
  game.wait(10);
  EXPECT_EQ(game.world.match.open_doors, 0);
}

TEST_F(Primitives, ARiderGoesAllTheWayWithAShuttleAndBack) {
  Game ride{make_pack(), {{hero, "ann", pixels(300, 235)}, {lift, "", pixels(300, 250)}}};
  for (int tick = 1; tick <= 240; ++tick) {
    ride.wait(1);
    const Vec platform = ride.world.entities[1].position;
    ASSERT_EQ(ride.body(ann).position, platform + pixels(0, -15)) << tick;
    ASSERT_TRUE(ride.body(ann).grounded) << tick;
    ASSERT_EQ(platform == pixels(350, 150), tick % 120 >= 50 && tick % 120 <= 60) << tick;
  }
}

TEST_F(Primitives, ARisingShuttleCatchesWhoFallsOnIt) {
  for (std::int32_t height = 100; height < 130; ++height) {
    Game ride{make_pack(), {{hero, "ann", pixels(320, height)}, {lift, "", pixels(300, 250)}}};
    ride.wait(50);
    ASSERT_EQ(ride.body(ann).position.y, pixels(135)) << height;
  }
}

TEST_F(Primitives, EffectsChangeSpeedAndDamageUntilTheyEnd) {
  game.play({decided(decide::GiveEffect{self(), 10, 1500, 3000}), {ann, Attack{bolt}}});
  run_right(9);
  EXPECT_EQ(game.body(ann).velocity.x, pixels(6));
  game.wait(40);
  EXPECT_EQ(game.body(ann).velocity.x, pixels(4));
  EXPECT_EQ(game.body(bob).hp, 4) << "a shot keeps the power that it was fired with";
}

TEST_F(Primitives, AnItemGivesItsEffectEvenToWhoNeedsNoHealing) {
  game.pack.kinds[index_of(apple)].effect = TimedEffect{.duration = Ticks{30}, .shield = true};
  spawn(apple, pixels(100, 310));
  game.play({decided(decide::Hurt{self(), EntityId::none, 5})});
  EXPECT_EQ(game.body(ann).hp, 10);
}

TEST_F(Primitives, APropIsTouchedOnceCarriedAlongAndDroppedAtADefeat) {
  const EntityId prop = spawn(flag, pixels(105, 310));
  game.wait(3);
  EXPECT_THAT(game.all(OutcomeType::touch), SizeIs(1));
  game.play({decided(decide::Carry{self(), prop})});
  run_right(10);
  EXPECT_EQ(entity(prop).position, pixels(140, 310));

  game.play({decided(decide::Defeat{self()})});
  EXPECT_EQ(entity(prop).carrier, EntityId::none);
  EXPECT_EQ(game.all(OutcomeType::drop).at(0).target.entity, prop);
  EXPECT_EQ(game.world.incidents.back().type, OutcomeType::drop);
}

TEST_F(Primitives, WhoLeavesDropsTheirPropAndKeepsVariablesOnlyIfTheyMayReturn) {
  const EntityId prop = spawn(flag, pixels(105, 310));
  const Holder one{self()};
  const Holder other{game.body(bob).id};
  game.play({decided(decide::Carry{self(), prop}), decided(decide::SetVariable{one, 2}, "laps"),
             decided(decide::SetVariable{other, 3}, "laps")});
  game.play({{ann, Leave{.may_return = true}}, {bob, Leave{}}});
  EXPECT_EQ(entity(prop).carrier, EntityId::none);
  EXPECT_EQ(variable_of(game.world, one, "laps"), 2);
  EXPECT_THAT(game.world.variables, SizeIs(1));
}

TEST_F(Primitives, NothingIsMovedOrSpawnedIntoAWallOrOffTheMap) {
  game.pack.maps = {drawn_map({"S  #", "    "})};
  game.body(ann).position = game.body(bob).position = pixels(16, 54);
  for (const Vec at : {pixels(110, 16), pixels(-50, 16)})
    game.play({decided(decide::MoveTo{self(), at}), decided(decide::Spawn{flag, Team::none, at})});
  EXPECT_EQ(game.body(ann).position, pixels(16, 54));
  EXPECT_THAT(game.world.entities, SizeIs(2));
}

TEST_F(Primitives, OnlyAFewBannersInATickGoToEverybody) {
  game.pack.banners = {{"news"}, {"split", /*personal=*/true}};
  std::vector<Event> events;
  events.reserve(40);
  for (std::int32_t count = 0; count < 40; ++count)
    events.push_back(decided(decide::Announce{BannerId{count % 2}, {self()}}));
  game.outcomes = step(game.world, game.pack, events);
  EXPECT_THAT(game.all(OutcomeType::announce), SizeIs(8));
  EXPECT_THAT(game.all(OutcomeType::tell), SizeIs(20));
}

TEST_F(Primitives, TeamsStartAtTheirOwnSpawnPoints) {
  game.pack.rules.teams = 2;
  game.pack.maps[0].team_spawn_points = {{{pixels(50, 310)}, {pixels(900, 310)}}};
  for (std::uint32_t id = 3; id < 9; ++id) {
    game.play({{PlayerId{id}, Join{}}});
    const Entity& body = game.body(PlayerId{id});
    EXPECT_EQ(body.position.x, pixels(body.team == Team{1} ? 50 : 900));
  }
}

TEST_F(Primitives, WithTheGoalOfAScriptNoLimitEndsTheMatch) {
  game.pack.rules.goal = Goal::script;
  game.pack.rules.time_limit = Ticks{2};
  game.wait(5);
  EXPECT_THAT(game.all(OutcomeType::end), IsEmpty());
  game.play({decided(decide::Finish{Verdict::won, {game.body(bob).id}})});
  EXPECT_EQ(game.world.match.winner, bob);
}

}  // namespace
}  // namespace fracas::sandbox
