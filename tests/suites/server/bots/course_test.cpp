// A lone bot on small maps, each of which can be crossed in one way only.
#include <map>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "server/bots/bots.hpp"
#include "server/content/packs.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

using std::chrono::seconds;
using Rows = std::vector<std::string>;

constexpr auto course_pack = R"(name = "course"
view = [1024, 576]
rules = { goal = "script", respawn_delay = "1 s" }
rotation = ["course"]
script = "rules.lua"
maps.course = { file = "course.tmx" }
skills.hook = { cooldown = "200 ms", hook = { range = 400 } }
zones.goal = {}
zones.pad = { launch = { speed = 20 } }
zones.portal = { leads_to = "portal-exit" }
zones.portal-exit = {}
zones.door = { door = true }
zones.sensor = { opens = "door" }
zones.lava = { lethal = true }
zones.catapult = { launch = { speed = 22, direction = 315 } }
kinds.parcel = { role = "prop", hitbox = { circle = [10] } }

[kinds.player]
role = "player"
hitbox = { rectangle = [-13, -14, 26, 30] }
hook = "hook"

[kinds.player.walk]
speed = 4.5
acceleration = 0.9
air_acceleration = 0.6
gravity = 0.55
max_fall = 14
jumps = 2
jump_speed = 11.5
jump_cut = 4

[kinds.haste]
role = "item"
hitbox = { circle = [16] }
effect = { duration = "8 s", speed = 1.4 }
collected_on_touch = true

[kinds.lift]
role = "platform"
hitbox = { rectangle = [-48, -8, 96, 16] }
shuttle = { by = [0, -256], time = "2 s", rest = "750 ms" }

[kinds.ferry]
role = "platform"
hitbox = { rectangle = [-48, -8, 96, 16] }
shuttle = { by = [384, 0], time = "2500 ms", rest = "500 ms" }
)";

// Each cell of terrain and each entity is an object. A zone is the bounds of all its cells.
std::string map_from(const Rows& rows) {
  const std::map<char, std::string_view> cells{{'#', "solid"},  {'X', "unhookable"}, {'S', "spawn"},
                                               {'p', "parcel"}, {'L', "lift"},       {'F', "ferry"},
                                               {'h', "haste"}};
  const std::map<char, std::string_view> zones{
      {'G', "goal"},   {'~', "lava"},        {'^', "pad"},  {'/', "catapult"},
      {'O', "portal"}, {'o', "portal-exit"}, {'D', "door"}, {'s', "sensor"}};
  std::string objects;
  auto add_object = [&, id = 0](std::string_view name, CellRange range) mutable {
    const auto [first, last] = range;
    objects += fmt::format(R"(<object id="{}" type="{}" x="{}" y="{}" width="{}" height="{}"/>)",
                           ++id, name, first.column * 32, first.row * 32,
                           (last.column - first.column + 1) * 32, (last.row - first.row + 1) * 32);
  };
  std::map<char, CellRange> ranges;
  for (Cell cell; const std::string& row : rows) {
    for (cell.column = 0; const char sign : row) {
      if (cells.contains(sign)) add_object(cells.at(sign), {cell, cell});
      if (zones.contains(sign)) ranges.try_emplace(sign, cell).first->second.last = cell;
      ++cell.column;
    }
    ++cell.row;
  }
  // A sensor covers its door too.
  if (ranges.contains('s')) {
    CellRange& sensor = ranges['s'];
    sensor.first.column = std::min(sensor.first.column, ranges['D'].first.column);
    sensor.last.column = std::max(sensor.last.column, ranges['D'].last.column);
  }
  for (const auto& [sign, range] : ranges) add_object(zones.at(sign), range);
  return fmt::format(R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="32"
    tileheight="32"><objectgroup name="all">{}</objectgroup></map>)",
                     rows.back().size(), rows.size(), objects);
}

class Course {
 public:
  Course(const Rows& rows, BotLevel level, std::uint64_t seed = 1)
      : pack_(compile(rows)),
        world_(start_match(*pack_, {.map = pack_->rotation.front(), .seed = seed}).world),
        bots_(pack_, pack_->rotation.front(), level, seed) {
    events_.push_back({bot, Join{"Bot", Controller::bot}});
    tick();
  }

  const Player& player() const { return *find_player(world_, bot); }
  const Entity& body() const { return character_of(world_, player()); }
  Ticks time() const { return world_.tick - Tick{}; }
  int count(OutcomeType type) { return counts_[type]; }
  bool is_in_goal() const {
    return overlap(hitbox_of(*pack_, body()).bounds(), pack_->maps[map()].zone(goal())->box);
  }

  void decide(const decide::Verb& verb) { events_.push_back({.action = Decision{verb}}); }
  void send(Duty duty, EntityId entity = EntityId::none) {
    const ZoneId zone = entity == EntityId::none ? goal() : ZoneId::none;
    decide(decide::SetObjective{body().id, {duty, entity, zone}});
  }
  void take_hook() { decide(decide::TakeSkill{body().id, (*pack_)[body().kind].hook}); }
  EntityId parcel() const {
    const auto kind = find_named<KindId>(pack_->kinds, "parcel");
    return std::ranges::find(world_.entities, kind, &Entity::kind)->id;
  }

  void tick() {
    bots_.think(world_, events_);
    for (const Outcome& outcome : step(world_, *pack_, events_)) ++counts_[outcome.type];
    events_.clear();
  }
  bool plays_until(Ticks limit, auto is_done) {
    while (!is_done() && time() < limit) tick();
    return is_done();
  }
  // Without a fall on the way.
  testing::AssertionResult reaches_goal(Ticks limit = seconds{30}) {
    send(Duty::go_to);
    if (plays_until(limit, [&] { return is_in_goal(); }) && player().falls == 0) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "at " << to_pixels(body().position.x) / 32 << ", "
           << to_pixels(body().position.y) / 32 << " after " << time().count() << " ticks and "
           << player().falls << " falls";
  }

 private:
  static constexpr PlayerId bot{1};

  static SharedPack compile(const Rows& rows) {
    const ScratchFolder folder;
    folder.write("course.tmx", map_from(rows));
    folder.write("rules.lua", "function on_start() end");
    return must(open_pack({folder.write("pack.toml", course_pack)})).pack;
  }
  std::size_t map() const { return index_of(world_.match.map); }
  ZoneId goal() const {
    const std::vector<Zone>& zones = pack_->maps[map()].zones;
    const auto goal_class = find_named<ZoneClassId>(pack_->zone_classes, "goal");
    return static_cast<ZoneId>(std::ranges::find(zones, goal_class, &Zone::zone_class) -
                               zones.begin());
  }

  SharedPack pack_;
  World world_;
  Bots bots_;
  std::vector<Event> events_;
  std::map<OutcomeType, int> counts_;
};

// Rows that are alike, between two lists of others.
Rows stacked(Rows top, std::size_t count, const std::string& row, const Rows& bottom) {
  top.insert(top.end(), count, row);
  top.insert(top.end(), bottom.begin(), bottom.end());
  return top;
}

Rows chasm_under(const std::string& roof) {
  return stacked({roof}, 7, "",
                 {" S                                 G ",  //
                  "XXXXXX                        XXXXXXX",  //
                  "XXXXXX                        XXXXXXX",  //
                  "XXXXXX~~~~~~~~~~~~~~~~~~~~~~~~XXXXXXX"});
}

class BotOnCourse : public testing::TestWithParam<BotLevel> {
 protected:
  static Course course(const Rows& rows) { return {rows, GetParam()}; }
};

TEST_P(BotOnCourse, CrossesAChasmByTheHook) {
  EXPECT_TRUE(course(chasm_under("XXXXXX########################XXXXXXX")).reaches_goal());
}

TEST_P(BotOnCourse, WaitsAtAChasmWhereNoHookCatches) {
  Course stuck = course(chasm_under("XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"));
  EXPECT_FALSE(stuck.reaches_goal(seconds{15}));
  EXPECT_EQ(stuck.player().falls, 0);
}

TEST_P(BotOnCourse, ClimbsACliffByTheHook) {
  EXPECT_TRUE(course(stacked({"", "", "", "            G "}, 10, "        ######",
                             {" S      ######", "##############"}))
                  .reaches_goal());
}

TEST_P(BotOnCourse, TakesATeleporterThatLiesTheOtherWay) {
  EXPECT_TRUE(course({"OO            X  oo      ",  //
                      "OO          S X  oo    G ",  //
                      "XXXXXXXXXXXXXXXXXXXXXXXXX"})
                  .reaches_goal());
}

TEST_P(BotOnCourse, JumpsOverLavaAndATeleporterThatLeadsBack) {
  EXPECT_TRUE(course(stacked({}, 6, "", {"o S    ~~~     OO     G ", "XXXXXXXXXXXXXXXXXXXXXXXX"}))
                  .reaches_goal());
}

TEST_P(BotOnCourse, TakesAJumpPadUpACliff) {
  EXPECT_TRUE(course(stacked({"", "", "", "", "              G "}, 10, "          XXXXXX",
                             {" S    ^^  XXXXXX", "XXXXXXXXXXXXXXXX"}))
                  .reaches_goal());
}

TEST_P(BotOnCourse, TakesAJumpPadAcrossAChasm) {
  EXPECT_TRUE(course(stacked({}, 12, "",
                             {" S   /                                 G ",
                              "XXXXXX                XXXXXXXXXXXXXXXXXXX",
                              "XXXXXX~~~~~~~~~~~~~~~~XXXXXXXXXXXXXXXXXXX"}))
                  .reaches_goal());
}

TEST_P(BotOnCourse, RidesALift) {
  EXPECT_TRUE(course(stacked({"", "", "", "", "              G "}, 10, "          XXXXXX",
                             {" S     L  XXXXXX", "XXXXXXXXXXXXXXXX"}))
                  .reaches_goal());
}

TEST_P(BotOnCourse, RidesAFerry) {
  EXPECT_TRUE(course(stacked({}, 6, "",
                             {" S                            G ",  //
                              "XXXXXX   F               XXXXXXX",  //
                              "XXXXXX                   XXXXXXX",  //
                              "XXXXXX~~~~~~~~~~~~~~~~~~~XXXXXXX"}))
                  .reaches_goal());
}

TEST_P(BotOnCourse, PassesADoorFromTheSideThatOpensItAndGoesRoundFromTheOther) {
  const auto with_door = [](const std::string& row) {
    return Rows{"                            ",  //
                "                            ",  //
                "                            ",  //
                "    XXXXXXXXXXXXXXXXXXXX    ",  //
                "             X              ", row, "XXXXXXXXXXXXXXXXXXXXXXXXXXXX"};
  };
  Course through = course(with_door("         S  sD   G          "));
  Course round = course(with_door("         S   Ds  G          "));
  EXPECT_TRUE(through.reaches_goal(seconds{3}));
  EXPECT_TRUE(round.reaches_goal(seconds{8}));
}

TEST_P(BotOnCourse, TouchesAPropInTheAirAndFollowsItWhenItMoves) {
  Course fetch = course({"", "", "                   p    ", "", "", "", " S                      ",
                         "XXXXXXXXXXXXXXXXXXXXXXXX"});
  fetch.send(Duty::go_to, fetch.parcel());
  ASSERT_TRUE(fetch.plays_until(seconds{10}, [&] { return fetch.count(OutcomeType::touch) > 0; }));
  fetch.decide(decide::MoveTo{fetch.parcel(), pixels(100, 200)});
  EXPECT_TRUE(fetch.plays_until(seconds{20}, [&] { return fetch.count(OutcomeType::touch) > 1; }));
}

TEST_P(BotOnCourse, StaysInTheZoneThatItGuardsAndKeepsMoving) {
  Course post = course({"", "", "          GGGGGG        ", "          GGGGGG        ",
                        " S        GGGGGG        ", "XXXXXXXXXXXXXXXXXXXXXXXX"});
  post.send(Duty::guard);
  ASSERT_TRUE(post.plays_until(seconds{5}, [&] { return post.is_in_goal(); }));
  int moving = 0;
  for (int tick = 0; tick < 600; ++tick) {
    post.tick();
    ASSERT_TRUE(post.is_in_goal()) << tick;
    moving += post.body().velocity.x != Fixed{} ? 1 : 0;
  }
  EXPECT_GT(moving, 150);
}

TEST_P(BotOnCourse, TakesAPowerUpNearItsWayButGoesBackForNone) {
  const auto collects = [](const std::string& above, const std::string& floor) {
    Course run = course({"", "", "", above, "", floor, "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"});
    EXPECT_TRUE(run.reaches_goal());
    return run.count(OutcomeType::collect) > 0;
  };
  EXPECT_TRUE(collects("                    h", "        S                         G "));
  EXPECT_FALSE(collects("", " h      S                         G "));
}

// Each floor is open at one end only, so the goal above the start is 1,200 cells away.
TEST_P(BotOnCourse, FindsARouteThroughAWholeLargeMap) {
  const std::string floor(97, 'X');
  Rows rows{"", "     G"};
  for (int storey = 0; storey < 12; ++storey) {
    rows.insert(rows.end(), {storey % 2 == 0 ? floor : "   " + floor, "", ""});
  }
  rows.insert(rows.end(), {"     S", floor + "XXX"});
  EXPECT_TRUE(course(rows).reaches_goal(seconds{200}));
}

INSTANTIATE_TEST_SUITE_P(EachLevel, BotOnCourse,
                         testing::Values(BotLevel::easy, BotLevel::normal, BotLevel::hard),
                         [](const auto& test) {
                           return std::string{bot_level_names[index_of(test.param)]};
                         });

TEST(BotOnLongStraight, SwingsFasterThanItRunsAndTheBetterTheFaster) {
  const auto time_of = [](BotLevel level, bool has_hook) {
    const std::string wall(150, '#');
    Course run{stacked({wall}, 7, "", {" S" + std::string(146, ' ') + "G", wall}), level};
    if (!has_hook) run.take_hook();
    EXPECT_TRUE(run.reaches_goal());
    return run.time().count();
  };
  EXPECT_LT(time_of(BotLevel::normal, true), time_of(BotLevel::hard, false) * 3 / 4);
  EXPECT_LT(time_of(BotLevel::hard, true), time_of(BotLevel::normal, true));
}

}  // namespace
}  // namespace fracas
