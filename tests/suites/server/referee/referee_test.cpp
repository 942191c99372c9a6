#include "server/referee/referee.hpp"

#include <map>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "proto/world.pb.h"
#include "server/content/packs.hpp"
#include "server/referee/api.hpp"
#include "shared/sim/keyframe.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr PlayerId ada{1};

SharedPack course_with(std::string source) {
  static const SharedPack course = [] {
    const ScratchFolder folder;
    std::filesystem::copy(source_folder() / "tests/fuzz/samples", folder / "course");
    std::filesystem::rename(folder / "course/course.toml", folder / "course/pack.toml");
    return must(open_pack({folder / "course"})).pack;
  }();
  auto pack = std::make_shared<Pack>(*course);
  pack->script = Script{"rules.lua", std::move(source)};
  return pack;
}

// Ada stands at the left, beside the flag, with the goal to her right.
struct Bout {
  explicit Bout(std::string source) : pack(course_with(std::move(source))), referee(pack) {
    world =
        start_match(*pack, {.seed = 5, .placements = {{pack->player_kind, "Ada", pixels(40, 182)}}})
            .world;
  }

  // The fault, if there is one.
  std::string play(int ticks, std::vector<Event> first = {}) {
    for (; ticks > 0; --ticks) {
      std::vector<Event> events = std::exchange(first, {});
      const std::size_t given = events.size();
      if (const auto done = referee.decide(world, events); !done) {
        EXPECT_EQ(events.size(), given) << "no decision of a failed tick counts";
        return describe(done.error());
      }
      decisions += events.size() - given;
      step(world, *pack, events);
    }
    return "";
  }

  SharedPack pack;
  Referee referee;
  World world;
  std::size_t decisions = 0;
};

// The body begins on line 2.
std::string at_start(std::string_view body) {
  return fmt::format("function on_start(match)\n{}\nend", body);
}

std::vector<std::string> printed_by(std::string_view body) {
  Bout bout{at_start(body)};
  EXPECT_EQ(bout.play(1), "");
  return bout.referee.take_printed();
}

std::vector<std::string> faults_in(std::string source) {
  std::vector<std::string> lines;
  for (const Fault& fault : check_script({"rules.lua", std::move(source)}))
    lines.push_back(describe(fault));
  return lines;
}

TEST(Referee, AWholeModeIsAHandlerThatCountsLaps) {
  Bout bout{R"(
    function on_enter(match, player, zone)
      if zone.class ~= "goal" then return end
      player.vars.laps = player.vars.laps + 1
      player:add_score(1)
      if player.vars.laps == 3 then match:finish(player) else player:move_to(40, 182) end
    end)"};
  EXPECT_EQ(bout.play(60, {{ada, Move{{1, 0}}}}), "");
  EXPECT_EQ(bout.world.match.winner, ada);
  EXPECT_EQ(bout.world.players[0].score, 3);
  EXPECT_EQ(variable_of(bout.world, {bout.world.players[0].character}, "laps"), 3);
}

TEST(Referee, AScriptSeesWhatItHasJustDecided) {
  EXPECT_THAT(printed_by(R"(
    local ada, flag = match.players[1], match:entities("flag")[1]
    ada:add_score(2)
    ada:carry(flag)
    match:spawn("ogre", 300, 100).vars.rage = 7
    print(ada.score, ada.team.score, flag.carrier, ada.carried == flag, flag.at_home, match:entities("ogre")[1].vars.rage))"),
              ElementsAre("2 2 Ada true false 7"));
}

TEST(Referee, OnlyAChangeIsADecision) {
  Bout bout{R"(function on_tick(match)
    match.vars.round = 1
    match.players[1]:go_to(match:zones("goal")[1])
    match:zones("gate")[1]:open()
  end)"};
  EXPECT_EQ(bout.play(20), "");
  EXPECT_EQ(bout.decisions, 3);
}

TEST(Referee, WhatHasJustGoneStillHasItsKindAndPlace) {
  Bout bout{at_start(R"(match:spawn("ogre", 300, 100):defeat(match.players[1]))") +
            "\nfunction on_defeat(match, it, by) print(it.kind, it.x, it.alive, by) it.vars.a = 1 "
            "it:heal(1) end"};
  EXPECT_EQ(bout.play(2), "");
  EXPECT_THAT(bout.referee.take_printed(), ElementsAre("ogre 300 false Ada"));
}

TEST(Referee, NothingButVariablesLastsFromCallToCall) {
  Bout bout{R"(
    local count, seen = 0, {}
    function on_tick(match)
      count, total = count + 1, (total or 0) + 1
      seen[#seen + 1] = true
      match.vars.most = math.max(match.vars.most, count, total, #seen)
      match.vars.calls = match.vars.calls + 1
    end)"};
  EXPECT_EQ(bout.play(11), "");
  EXPECT_EQ(variable_of(bout.world, {}, "most"), 1);
  EXPECT_EQ(variable_of(bout.world, {}, "calls"), 10);
}

TEST(Referee, AMatchGoesOnFromAnyKeyframeAsItWouldHave) {
  for (const char* script : {"course.lua", "scattershot.lua"}) {
    const std::string source = bytes_of(source_folder() / "tests/fuzz/samples" / script);
    Bout straight{source};
    Bout resumed{source};
    for (std::int32_t tick = 0; tick < 150; ++tick) {
      const std::vector<Event> events{{ada, Move{{tick / 25 % 2 == 0 ? 1 : -1, 0}}}};
      resumed.referee = Referee{resumed.pack};
      resumed.world = must(from_keyframe(to_keyframe(resumed.world), *resumed.pack));
      ASSERT_EQ(straight.play(1, events), "");
      ASSERT_EQ(resumed.play(1, events), "");
      ASSERT_TRUE(straight.world == resumed.world) << script << " at tick " << tick;
    }
    EXPECT_GT(straight.decisions, 100);
  }
}

TEST(Referee, OrdersAndTextsAreTheSameOnEveryRun) {
  EXPECT_THAT(
      printed_by(R"(
    local keys = {}
    for key in pairs({ pear = 1, apple = 1, [2] = 1, fig = 1, [match.teams[2]] = 1, [match.teams[1]] = 1, [-1] = 1 }) do
      table.insert(keys, tostring(key))
    end
    print(table.concat(keys, ","))
    local words = { "bb", "c", "aa", "a", "cc" }
    table.sort(words, function(a, b) return #a < #b end)
    print(table.unpack(words))
    print({}, print, string.format("%s %d%%p", {}, 3)))"),
      ElementsAre("-1,2,apple,fig,pear,team 1,team 2", "c a bb aa cc", "table function table 3%p"));
}

TEST(Referee, RandomNumbersFollowFromTheSeedAndChangeWithTheTick) {
  const auto draws = [](std::uint64_t seed) {
    Bout bout{"function on_tick(match) print(math.random(1000000)) end"};
    bout.world.random = {seed};
    EXPECT_EQ(bout.play(6), "");
    return bout.referee.take_printed();
  };
  const std::vector<std::string> first = draws(1);
  EXPECT_EQ(first, draws(1));
  EXPECT_NE(first, draws(2));
  EXPECT_EQ(std::set(first.begin(), first.end()).size(), 5);
}

TEST(Referee, AScriptHasNoWayToTheMachine) {
  for (const char* name : {"io",           "os",           "debug",       "package",
                           "coroutine",    "require",      "load",        "loadfile",
                           "dofile",       "pcall",        "xpcall",      "collectgarbage",
                           "setmetatable", "getmetatable", "rawset",      "rawget",
                           "next",         "_G",           "string.dump", "string.find",
                           "string.gsub",  "('').match",   "table.move",  "math.randomseed"}) {
    EXPECT_THAT(printed_by(fmt::format("print({})", name)), ElementsAre("nil")) << name;
  }
  EXPECT_THAT(faults_in("\x1bLuaT"), ElementsAre(HasSubstr("binary chunk")));
}

TEST(Referee, EachFaultNamesItsLineAndCause) {
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {"while true do end", "ran too long"},
           {"string.rep('', 1 << 60)", "too much memory"},
           {"local function f() return f() end f()", "ran too long"},
           {"while true do local _ = match.players end", "ran too long"},
           {"local function f() return 1 + f() end f()", "too much memory"},
           {"local t = {} for i = 1, 1e9 do t[i] = { i, i, i, i } end", "too much memory"},
           {"local s = 'x' while true do s = s .. s end", "longer than the limit of 1024 bytes"},
           {"for i = 1, 2000 do match.players[1]:add_score(1) end", "limit of 1040 decisions"},
           {"for i = 1, 300 do match.vars['v' .. i] = 1 end", "256 names"},
           {"match.vars.half = 1 / 2", "0.5 is no whole number"},
           {"match.vars.big = 1 << 40", "is not between"},
           {"match.vars.done = true", "expected a whole number, and got boolean"},
           {"match.vars['a\\nb'] = 1", "must be plain text"},
           {"match.players[1].add_score(1)", "call a method with a colon"},
           {"match.players[1].score = 1", "can't be set"},
           {"print(match.players[1].scor)", R"(the nearest known one is "score")"},
           {"match:entities('flags')", R"(unknown kind "flags")"},
           {"match:entities('flag')[1]:respawn()", "expected a player, and got flag"},
           {"match:zones('goal')[1]:open()", "expected a door"},
           {"match:spawn('player', 1, 1)", "can't spawn a player"},
           {"math.floor = nil", "can't be changed"},
           {"table.sort({ 1, 'a' })", "attempt to compare"},
           {"string.format('%p', 'a')", "no %p"},
           {"match.vars.a = 1 error('no flag')", "no flag"},
           {"error({})", "no text"},
           {"os.exit()", "global 'os'"}}) {
    const std::string fault = Bout{at_start(body)}.play(1);
    EXPECT_THAT(fault, testing::StartsWith("rules.lua:2: ")) << body;
    // On a slow machine the clock may stop a long loop before any other limit does.
    const bool is_long =
        cause.starts_with("too much") || cause.starts_with("limit of") || cause.starts_with("256");
    EXPECT_THAT(fault,
                testing::AnyOf(HasSubstr(cause), HasSubstr(is_long ? "ran too long" : cause)))
        << body;
  }
}

TEST(Referee, AScriptCanNeitherFloodTheWorldNorTheOperatorsLog) {
  Bout bout{
      R"(function on_tick(match) for i = 1, 100 do match:spawn("ogre", 300, 100) print("a\nb") end end)"};
  EXPECT_EQ(bout.play(30), "");
  EXPECT_LT(bout.world.entities.size(), 1100);
  EXPECT_THAT(bout.referee.take_printed(),
              testing::AllOf(testing::SizeIs(32), testing::Each(testing::Not(HasSubstr("\n")))));
}

TEST(CheckScript, FindsSyntaxErrorsAndHandlersThatNothingWouldCall) {
  EXPECT_THAT(faults_in("\nfunction on_tick(match)\n  if true end"),
              ElementsAre("rules.lua:3: 'then' expected near 'end'"));
  EXPECT_THAT(
      faults_in(
          "function once() end\nfunction on_entre() end\nfunction onTick() end\non_start = 1"),
      ElementsAre("rules.lua: on_start must be a function",
                  R"(rules.lua:2: unknown handler "on_entre"; the nearest known one is "on_enter")",
                  R"(rules.lua:3: unknown handler "onTick"; the nearest known one is "on_tick")"));
  EXPECT_THAT(faults_in("while true do end"),
              ElementsAre(HasSubstr("rules.lua:1: the script ran too long")));
  EXPECT_THAT(faults_in("local luck = math.random(6)"), ElementsAre(HasSubstr("inside a handler")));
  EXPECT_THAT(faults_in("\xef\xbb\xbf"
                        "function on_tick()\r\nend\r\n"),
              IsEmpty());
}

TEST(TypeStub, HasEveryHandlerAndMemberAndNoOthers) {
  std::istringstream stub{bytes_of(source_folder() / "docs/fracas.d.lua")};
  std::map<std::string, std::set<std::string>> described;
  std::string type;
  for (std::string line; std::getline(stub, line);) {
    std::istringstream words{line};
    std::string first;
    std::string name;
    words >> first >> name;
    name = name.substr(0, name.find('('));
    if (first == "---@class") type = name.substr(0, name.find(':'));
    if (first == "---@field") described[type].insert(name);
    if (first == "function")
      described[name.starts_with("on_") ? "handler" : type].insert(name.substr(name.find(':') + 1));
  }
  for (const auto& [owner, members] : {std::pair{"Match", lua::match_members()},
                                       {"Team", lua::team_members()},
                                       {"Zone", lua::zone_members()},
                                       {"Entity", lua::entity_members()},
                                       {"Player", lua::player_members()}}) {
    std::set<std::string> names;
    for (const lua::Member& member : members) names.emplace(member.name);
    EXPECT_EQ(described[owner], names) << owner;
  }
  EXPECT_EQ(described["handler"].size(), 14);
  for (const std::string& handler : described["handler"])
    EXPECT_THAT(faults_in(fmt::format("function {}() end", handler)), IsEmpty());
}

}  // namespace
}  // namespace fracas
