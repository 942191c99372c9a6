#include <fstream>

#include <gmock/gmock.h>

#include "shared/record/match_log.hpp"
#include "shared/record/stored_world.hpp"
#include "tests/suites/server/replay/tool.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using logfile::Entry;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ReplayTool : public testing::Test {
 protected:
  // Ada stands still and shoots at a crab.
  std::string run_duel(int attack_tick) const {
    const auto scenario =
        folder.write("duel.toml", fmt::format(R"(pack = "{}"
ticks = 90
bare = true
place = [{{ kind = "player", name = "Ada", at = [80, 336] }}, {{ kind = "crab", at = [140.25, 336] }}]
input = [{{ tick = {}, player = "Ada", attack = "bolt", aim = 0 }}]
)",
                                              (fixture("packs") / "tiny").string(), attack_tick));
    std::string output = folder / fmt::format("duel-{}.fracaslog", attack_tick);
    EXPECT_EQ(replay_tool({"run", scenario, "-o", output}).errors, "");
    return output;
  }

  ScratchFolder folder;
  std::string log = folder / "match.fracaslog";
  std::string other = folder / "other.fracaslog";
  PlayedMatch played = record_match(log, 700);
};

TEST_F(ReplayTool, ScenarioGivesALogThatTellsItsStoryAndVerifies) {
  const std::string duel = run_duel(5);
  const json info = replay_json({"info", duel}).at(0);
  EXPECT_EQ(info["pack"], "tiny");
  EXPECT_EQ(info["map"], "yard");
  EXPECT_EQ(info["ticks"], 90);
  EXPECT_EQ(info["players"], json{"Ada"});
  EXPECT_EQ(info["complete"], true);

  const json hit = replay_json({"events", duel, "--type", "hit"}).at(0);
  EXPECT_EQ(hit["actor"], "Ada");
  EXPECT_EQ(hit["target"], "crab");
  EXPECT_EQ(hit["skill"], "bolt");
  EXPECT_EQ(hit["damage"], 1);
  EXPECT_THAT(replay_tool({"events", duel}).output,
              AllOf(HasSubstr("Ada defeated crab with bolt."), Not(HasSubstr("attacks"))));
  EXPECT_THAT(replay_tool({"events", duel, "--inputs"}).output, HasSubstr("Ada attacks with bolt"));

  const json crab = replay_json({"state", duel, "--tick", "0"}).at(0)["entities"].at(1);
  EXPECT_EQ(crab, (json{{"id", hit["target_id"]},
                        {"kind", "crab"},
                        {"name", "crab"},
                        {"x", 140.25},
                        {"y", 336},
                        {"hp", 1}}));
  EXPECT_EQ(replay_tool({"verify", duel}).status, 0);
}

TEST_F(ReplayTool, StateOnAGridHasCells) {
  const auto scenario = folder.write("grid.toml", R"(pack = "trail"
map = "forest-path"
ticks = 1
bare = true
place = [{ kind = "snail", cell = [25, 0] }])");
  ASSERT_EQ(replay_tool({"run", scenario, "-o", other}).status, 0);
  EXPECT_EQ(replay_json({"state", other, "--tick", "1"}).at(0)["entities"][0]["cell"],
            (json{25, 0}));
}

TEST_F(ReplayTool, EachFilterOfEventsLeavesExactlyWhatItNames) {
  const auto all = replay_json({"events", log, "--inputs"});
  const auto those = [&](auto wanted) {
    std::vector<json> lines;
    std::ranges::copy_if(all, std::back_inserter(lines), wanted);
    EXPECT_FALSE(lines.empty());
    return lines;
  };
  EXPECT_EQ(replay_json({"events", log, "--inputs", "--from", "600", "--to", "630"}),
            those([](const json& line) { return line["tick"] >= 600 && line["tick"] <= 630; }));
  EXPECT_EQ(replay_json({"events", log, "--type", "pick,chat"}), those([](const json& line) {
              return line["type"] == "pick" || line["type"] == "chat";
            }));
  EXPECT_EQ(
      replay_json({"events", "--player", "player-3", "--inputs", log}), those([](const json& line) {
        return line.value("actor", "") == "player-3" || line.value("target", "") == "player-3";
      }));
}

TEST_F(ReplayTool, EventsTellWhereWhatKindWhoIsABotAndWhichSkillsFired) {
  EXPECT_EQ(
      replay_json({"events", run_duel(5), "--type", "use,defeat"}),
      json_lines(R"({"tick":5,"type":"use","actor":"Ada","actor_id":1,"actor_kind":"player",)"
                 R"("actor_bot":false,"skill":"bolt","aim":0,"x":80,"y":336})"
                 "\n"
                 R"({"tick":9,"type":"defeat","actor":"Ada","actor_id":1,"actor_kind":"player",)"
                 R"("actor_bot":false,"target":"crab","target_id":2,"target_kind":"crab",)"
                 R"("skill":"bolt","x":140.25,"y":336})"));

  RandomMatch match{tiny_pack(), 0};
  FileRecorder recorder{log, match.pack(), match.opening()};
  match.step({{PlayerId{1}, Join{"Cog", Controller::bot}}, {PlayerId{1}, TakeOver{"Ada"}}});
  recorder.recorder().step(match.events(), match.world(), match.outcomes());
  must(recorder.finish(match.world()));
  json bots;
  for (const json& line : replay_json({"events", log, "--type", "join,leave"})) {
    bots.push_back(line["actor_bot"]);
  }
  EXPECT_EQ(bots, (json{true, true, false}));
}

TEST_F(ReplayTool, FollowTellsEachEventOnceAsTheLogGrowsAndEndsWhenItIsClosed) {
  const std::string bytes = bytes_of(log);
  std::ofstream growing{other, std::ios::binary};
  std::size_t written = 0;
  const auto write_up_to = [&](std::size_t end) {
    growing << bytes.substr(written, end - written) << std::flush;
    written = end;
  };
  write_up_to(block_of(bytes, 12).end());
  Process follower{{built_program("fracas-replay"), "events", other, "--inputs", "--follow"}};
  // Each time, the next block is half written.
  for (const int tick : {120, 588, 612, 660}) {
    write_up_to(block_of(bytes, tick).end() + 30);
    const std::string so_far =
        replay_tool({"events", log, "--inputs", "--to", std::to_string(tick)}).output;
    ASSERT_TRUE(eventually([&] { return follower.output() == so_far; })) << tick;
  }
  EXPECT_TRUE(follower.running());
  write_up_to(bytes.size());
  EXPECT_EQ(follower.wait(), 0);
  EXPECT_EQ(follower.output(), replay_tool({"events", log, "--inputs"}).output);
  EXPECT_THAT(follower.errors(), Not(HasSubstr("cut short")));
}

TEST_F(ReplayTool, FollowOutlastsACrashAndTellsTheTicksThatTheResumePlaysAgain) {
  const std::string bytes = bytes_of(log);
  folder.write("other.fracaslog", bytes.substr(0, block_of(bytes, 660).end() - 5));
  Process follower{{built_program("fracas-replay"), "events", other, "--type", "leave", "-f"}};
  ASSERT_TRUE(eventually([&] { return follower.errors().find("Waiting") != std::string::npos; }));

  auto writer = must(logfile::Writer::reopen(other, must(MatchLog::open(other)).index()));
  LogRecorder recorder{tiny_pack(),
                       [&](const logfile::Block& block) { must(writer.write(block)); }};
  World world = played.worlds[600];
  recorder.keyframe(logfile::Keyframe::Reason::resume, world);
  const std::vector<Event> events{{PlayerId{2}, Leave{}}};
  recorder.step(events, world, step(world, *tiny_pack(), events));
  recorder.flush();
  must(writer.close(logfile::LogEnding::finished));
  EXPECT_EQ(follower.wait(), 0);
  EXPECT_EQ(follower.output(), "    601   0:10  player-2 left.\n");
  EXPECT_THAT(follower.errors(), HasSubstr("lost in a resume"));
}

TEST_F(ReplayTool, EndsQuietlyWhenItsReaderHasHadEnough) {
  record_match(log, 6000);
  const Finished piped = run_program({"/bin/bash", "-o", "pipefail", "-c",
                                      R"("$0" events "$1" --inputs --json | head -1)",
                                      built_program("fracas-replay"), log});
  EXPECT_EQ(piped.status, 0);
  EXPECT_EQ(json_lines(piped.output).size(), 1U);
  EXPECT_EQ(piped.errors, "");
}

TEST_F(ReplayTool, OneAlteredFieldIsNamedWithTickEntityAndBothValues) {
  World altered = played.worlds[600];
  Entity& character = character_of(altered, altered.players[0]);
  const std::int32_t x = std::exchange(character.position.x, pixels(100)).units;
  rewrite_log(log, other, [&](Entry& entry) {
    if (!entry.keyframe || entry.tick != Tick{600}) return;
    entry.keyframe = keyframe_of(altered, entry.keyframe->reason);
  });
  for (const Finished& check :
       {replay_tool({"verify", other}), replay_tool({"diff", other, log})}) {
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.output,
                AllOf(HasSubstr(fmt::format(
                          "At tick 600, entity {} (player-1) has position.x = 60000 (100.00 px)",
                          number_of(character.id))),
                      HasSubstr(fmt::format("and {} (", x))));
  }
}

TEST_F(ReplayTool, DiffNamesTheFirstEventThatDiffersAndPassesEqualLogs) {
  const std::string early = run_duel(5);
  const std::string late = run_duel(8);
  const json divergence = replay_json({"diff", early, late}).at(0)["divergence"];
  EXPECT_EQ(divergence["tick"], 5);
  EXPECT_EQ(divergence["state"]["tick"], 5);
  EXPECT_THAT(divergence["event"]["first"].get<std::string>(), HasSubstr("attacks with bolt"));
  EXPECT_EQ(replay_tool({"diff", early, late}).status, 1);

  record_match(other, 700);
  EXPECT_EQ(replay_tool({"diff", log, other}).status, 0);
  record_match(other, 650);
  EXPECT_THAT(replay_tool({"diff", log, other}).output,
              HasSubstr("Tick 651 is only in the first log"));
}

TEST_F(ReplayTool, ExcerptVerifiesAndHoldsTheSameTicks) {
  ASSERT_EQ(replay_tool({"cut", log, "--from", "575", "--to", "640", "-o", other}).status, 0);
  const json verified = replay_json({"verify", other}).at(0);
  EXPECT_EQ(verified["ok"], true);
  EXPECT_EQ(verified["ticks_agreed"], 65);
  EXPECT_EQ(replay_json({"events", other}),
            replay_json({"events", log, "--from", "575", "--to", "640"}));
  EXPECT_EQ(replay_json({"state", other, "--tick", "577"}),
            replay_json({"state", log, "--tick", "577"}));
  EXPECT_FALSE(replay_json({"diff", log, other}).at(0).contains("divergence"));
}

TEST_F(ReplayTool, ExcerptHoldsNothingOfWhatWasSaidBeforeIt) {
  const auto holds_chat_from = [&](const char* tick) {
    EXPECT_EQ(replay_tool({"cut", log, "--from", tick, "-o", other}).status, 0);
    const MatchLog excerpt = must(MatchLog::open(other));
    auto cursor = excerpt.cursor();
    return cursor.advance() && cursor.entry().texts.find("good luck") != TextId::empty;
  };
  EXPECT_TRUE(holds_chat_from("30"));
  EXPECT_FALSE(holds_chat_from("31"));
}

TEST_F(ReplayTool, ChangedPackMayLackALevelThatTheLogsMapNames) {
  const auto tiny = fixture("packs") / "tiny";
  folder.write("lacking/pack.toml",
               fmt::format("extends = '{0}'\nlevels.loop = false\nmaps.yard = false\n"
                           "maps.other.file = '{0}/yard.tmx'",
                           tiny.string()));
  const Finished verified = replay_tool({"verify", log, "--pack", folder / "lacking"});
  EXPECT_EQ(verified.status, 0) << verified.errors;
}

TEST_F(ReplayTool, TornEndIsListedAndNoFailureButDamageIs) {
  std::string bytes = bytes_of(log);
  folder.write("other.fracaslog", bytes.substr(0, block_of(bytes, 661).end() - 1));
  const Finished torn = replay_tool({"verify", other});
  EXPECT_EQ(torn.status, 0);
  EXPECT_THAT(torn.output, HasSubstr("of ticks 661 to 672, is cut short"));
  EXPECT_EQ(replay_json({"info", other}).at(0)["complete"], false);

  bytes[block_of(bytes, 121).end() - 9] ^= 1;
  folder.write("other.fracaslog", bytes);
  const Finished damaged = replay_tool({"verify", other});
  EXPECT_EQ(damaged.status, 1);
  EXPECT_THAT(damaged.output, HasSubstr("of ticks 121 to 132, is damaged"));
  const Finished story = replay_tool({"events", other, "--json"});
  EXPECT_THAT(story.errors, HasSubstr("of ticks 121 to 132, is damaged"));
  EXPECT_GT(json_lines(story.output).back()["tick"], 600);
}

TEST_F(ReplayTool, ChangedPackIsPlayedEvenWhenItsListsAreInAnotherOrder) {
  const auto tiny = fixture("packs") / "tiny";
  std::filesystem::copy(tiny, folder / "reordered");
  std::string toml = bytes_of(tiny / "pack.toml");
  toml.insert(toml.find("[kinds.player]"),
              "[kinds.new]\nrole = \"item\"\nhitbox = { circle = 1 }\n");
  folder.write("reordered/pack.toml", toml);
  EXPECT_EQ(replay_tool({"verify", log, "--pack", folder / "reordered"}).status, 0);

  const Finished changed =
      replay_tool({"verify", log, "--pack", fixture("packs") / "tiny-changed"});
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.output,
              AllOf(HasSubstr("would have gone differently"), HasSubstr("(spark) has")));
}

TEST_F(ReplayTool, LogOfOtherRulesExportsFromItsTracksAndSaysSo) {
  record_match(other, 700, tiny_pack("tiny-changed"));
  record_under_other_rules(log, 700);
  const Finished story = replay_tool({"events", log});
  EXPECT_EQ(story.output, replay_tool({"events", other}).output);
  EXPECT_THAT(story.errors, HasSubstr("view and outcome tracks"));

  for (const char* tick : {"298", "300", "302"}) {
    const Finished state = replay_tool({"state", log, "--tick", tick});
    EXPECT_EQ(state.output, replay_tool({"state", other, "--tick", "300"}).output);
    EXPECT_THAT(state.errors, HasSubstr("tick 300 of the log's view track"));
  }
  EXPECT_EQ(replay_json({"verify", log}).at(0)["result"], "other_rules");
  EXPECT_THAT(replay_tool({"cut", log, "--from", "650", "-o", other}).errors,
              HasSubstr("begins at the keyframe of tick 600"));
}

TEST_F(ReplayTool, NamesAndChatStayTextOnATerminalAndInTheReport) {
  const std::string hostile = "<script>\x1b[2J\n\u009b你好";
  RandomMatch match{tiny_pack(), 1};
  FileRecorder recorder{log, match.pack(), match.opening()};
  recorder.recorder().chat(hostile, hostile + "\xff");
  match.step({{PlayerId{9}, Join{hostile}}});
  recorder.recorder().step(match.events(), match.world(), match.outcomes());
  match.play(recorder.recorder(), 20);
  must(recorder.finish(match.world()));

  const auto is_harmless =
      AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\u009b")), Not(HasSubstr("\xff")),
            Not(HasSubstr("[2J\n")), HasSubstr("script"));
  for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
           {"info", log}, {"events", log}, {"stats", log}, {"state", log, "--tick", "9"}}) {
    EXPECT_THAT(replay_tool(words).output, AllOf(is_harmless, HasSubstr("你好")));
    words.emplace_back("--json");
    EXPECT_THAT(replay_tool(words).output, is_harmless);
  }
  ASSERT_EQ(replay_tool({"report", log, "-o", folder / "report.html"}).status, 0);
  EXPECT_THAT(bytes_of(folder / "report.html"),
              AllOf(is_harmless, Not(HasSubstr("<script")), HasSubstr("你好")));
}

TEST_F(ReplayTool, ReportHasItsPlotsAndEachPlayersFiguresAndNeedsNoOtherFile) {
  ASSERT_EQ(replay_tool({"report", log, "-o", folder / "report.html"}).status, 0);
  const std::string page = bytes_of(folder / "report.html");
  EXPECT_THAT(page, AllOf(HasSubstr("class=\"line p3\""), HasSubstr("class=\"heat\""),
                          HasSubstr("<circle class=\"fallen\""), Not(HasSubstr("src=")),
                          Not(HasSubstr("href="))));
  for (const Player& player : played.worlds.back().players) {
    EXPECT_THAT(page, HasSubstr(fmt::format("player-{}</bdi> <small></small><td>{}<td>{}<td>{}<td>",
                                            number_of(player.id), player.score, player.defeats,
                                            player.falls)));
  }
}

TEST_F(ReplayTool, WrongCallsGiveStatusTwoAndLeaveTheLogAlone) {
  const std::string before = bytes_of(log);
  for (const auto& words : std::vector<std::vector<std::string>>{
           {},
           {"state", log},
           {"state", log, "--tick", "-1"},
           {"events", log, "--type", "kill"},
           {"events", log, "--from", "9", "--to", "3"},
           {"cut", log, "--from", "1", "--to", "2", "-o", log},
           {"report", log, "-o", log},
           {"export", log, "-o", log},
           {"scenario", log, "-o", log},
           {"simulate", "--pack", "arena", "--bots", "0"},
           {"simulate", "--pack", "arena", "--seed", "-1"},
           {"simulate", "--pack", "arena", "--bot-level", "best"}}) {
    const Finished call = replay_tool(words);
    EXPECT_EQ(call.status, 2) << call.errors;
    EXPECT_NE(call.errors, "");
  }
  EXPECT_EQ(bytes_of(log), before);
}

TEST_F(ReplayTool, RefusedInputGivesStatusOneAndItsCause) {
  const auto cause_of = [](std::vector<std::string> words) {
    const Finished call = replay_tool(std::move(words));
    EXPECT_EQ(call.status, 1);
    EXPECT_EQ(call.output, "");
    return call.errors;
  };
  EXPECT_THAT(cause_of({"info", other}), HasSubstr("other.fracaslog: No such file"));
  EXPECT_THAT(cause_of({"verify", folder.write("notes.txt", "notes")}),
              HasSubstr("not a Fracas log"));
  EXPECT_THAT(cause_of({"state", log, "--tick", "701"}), HasSubstr("the log has ticks 0 to 700"));
  EXPECT_THAT(cause_of({"cut", log, "-o", folder.path()}), HasSubstr("not a regular file"));
  EXPECT_THAT(cause_of({"run", folder.write("bad.toml", "pack = 3"), "-o", other}),
              HasSubstr("bad.toml:1"));
  EXPECT_FALSE(std::filesystem::exists(other));
}

}  // namespace
}  // namespace fracas
