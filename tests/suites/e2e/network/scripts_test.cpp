// The real server, with packs that have a script.
#include <csignal>

#include <fmt/core.h>

#include "proto/admin.pb.h"
#include "server/database/database.hpp"
#include "tests/suites/e2e/network/programs.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/loopback/players.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

std::size_t times_in(const std::string& text, std::string_view words) {
  std::size_t count = 0;
  for (auto at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) ++count;
  return count;
}

// Gives each person a time at each whole second, which falls until the tenth.
constexpr auto falling_times = R"(
  function on_tick(match)
    if match.tick % 60 ~= 0 then return end
    for _, player in ipairs(match.players) do
      player:record_time(player.bot and 1 or math.max(50 - match.tick // 60, 40))
    end
  end)";

class ScriptedServer : public testing::Test {
 protected:
  std::string mode_with(std::string_view script) const {
    folder.write("mode/rules.lua", script);
    return folder
        .write("mode/pack.toml",
               "extends = 'race'\nname = 'mode'\nscript = 'rules.lua'\nrotation = ['treetops']")
        .parent_path();
  }

  static Json records_of(const RunningServer& server) {
    return admin_json(server, {"records"})["records"];
  }
  static Json results_of(const RunningServer& server) {
    return admin_json(server, {"matches"})["matches"];
  }

  // The log has that run at that tick, and verifies.
  static void expect_proof(const Json& record) {
    const std::string tick = record["tick"].dump();
    EXPECT_EQ(Json::parse(replay_output({"events", record["log"], "--json", "--type=run", "--from",
                                         tick, "--to", tick, "--player", record["name"]}))["time"],
              record["ticks"]);
    EXPECT_NO_THROW((void)replay_output({"verify", record["log"]}));
  }

  ScratchFolder folder;
  Players players;
};

TEST_F(ScriptedServer, EndlessLoopAbortsItsMatchAndTheRoomBesideItPlaysOn) {
  RunningServer server;
  const std::string mode =
      mode_with("function on_tick(match)\n  while match.tick > 30 do end\nend");
  ASSERT_EQ(server.admin({"open", "stuck", "--pack", mode}).status, 0);
  const Connection& healthy = players.join(server.address() + "/arena");
  const Connection& victim = players.join(server.address() + "/stuck");
  ASSERT_TRUE(players.until([&] { return !victim.link().chat_lines().empty(); }));
  EXPECT_THAT(victim.link().chat_lines().front().text, HasSubstr("The match was aborted"));
  EXPECT_TRUE(server.says("rules.lua:2: "));
  EXPECT_TRUE(players.keeps_playing(healthy) && players.keeps_playing(victim));

  const Json results = results_of(server);
  ASSERT_EQ(results.size(), 1);
  EXPECT_EQ(results[0]["room"], "stuck");
  EXPECT_EQ(results[0]["ending"], "aborted");
  EXPECT_EQ(room_status(server, "arena")["phase"], "playing");
  EXPECT_EQ(room_status(server, "stuck")["phase"], "waiting");
  EXPECT_EQ(times_in(server.process().errors(), "rules.lua"), 1);
  expect_clean_stop_and_sound_logs(server);
}

// Each tick's work depends on that of all before, and on what the script hears in the next.
TEST_F(ScriptedServer, MatchEndsAfterAKillAsTheUninterruptedOneDoes) {
  const Arguments arguments{"--bots=0", "--pack", mode_with(R"(
    function on_start(match) match.vars.sum = 7 end
    function on_spawn(match, player) player.vars.lives = player.vars.lives + 1 end
    function on_tick(match)
      local ada = match.players[1]
      match.vars.sum = (match.vars.sum * 31 + ada.vars.lives) % 99991
      if match.tick % 2 == 0 then ada:respawn() end
      if match.tick == 300 then
        ada:set_score(match.vars.sum)
        match:finish(ada)
      end
    end)")};
  RunningServer steady{arguments};
  RunningServer killed{arguments};
  players.join(steady.address());
  const Connection& ada = players.join(killed.address());
  ASSERT_TRUE(players.until([&] {
    return killed.logs().size() == 1 &&
           run_program(command_of("fracas-replay", {"state", killed.logs()[0], "--tick=60"}))
                   .status == 0;
  }));
  ASSERT_EQ(killed.admin({"say", "An admin action waits for the store."}).status, 0);
  killed.stop(SIGKILL);
  killed.start();
  ASSERT_TRUE(killed.says("resuming"));
  ASSERT_TRUE(players.until(
      [&] { return ada.link().room_phase() == Phase::results && !results_of(steady).empty(); }));

  const Json expected = results_of(steady).at(0);
  const Json result = results_of(killed).at(0);
  EXPECT_EQ(result["winner"], "Ada");
  EXPECT_GT(result["scores"][0]["score"], 0);
  EXPECT_EQ(result["scores"][0]["score"], expected["scores"][0]["score"]);
  EXPECT_EQ(result["ticks"], expected["ticks"]);
  EXPECT_EQ(killed.logs().size(), 1);
  expect_clean_stop_and_sound_logs(killed);
}

TEST_F(ScriptedServer, RecordOutlastsAnAbandonedMatchAndKeepsItsLog) {
  Arguments arguments{"--bots=2", "--pack", mode_with(falling_times)};
  RunningServer server{arguments};
  Link& ada = players.join(server.address()).link();
  ASSERT_TRUE(players.until([&] { return !records_of(server).empty(); }));
  proto::admin::Request request;
  request.set_command(proto::admin::Request::RECORDS);
  request.set_count(10);
  ada.command(request);
  ASSERT_TRUE(players.until([&] { return ada.bulletin().records.has_value(); }));
  EXPECT_THAT(ada.bulletin().records->best,
              testing::ElementsAre(ada.bulletin().records->own.value()));
  ada.leave();
  ASSERT_TRUE(players.until([&] { return !results_of(server).empty(); }));
  const Json records = records_of(server);
  ASSERT_EQ(records.size(), 1);
  ASSERT_EQ(server.stop(SIGTERM), 0);

  const std::filesystem::path proof = server.logs().at(0);
  const std::filesystem::path other = proof.parent_path() / "other.fracaslog";
  copy_file(proof, other);
  for (const auto& log : {proof, other})
    last_write_time(log, last_write_time(log) - std::chrono::days{3});
  (void)mode_with("function on_tick() end");
  arguments.emplace_back("--keep-logs-days=1");
  server.start(arguments);
  ASSERT_TRUE(server.says("deleted " + other.string()));
  EXPECT_EQ(records_of(server), records);
  expect_proof(records[0]);
  // The rules are others now.
  EXPECT_EQ(admin_json(server, {"records", "--room=mode"})["records"].size(), 0);
}

TEST_F(ScriptedServer, RecordsAgreeWithTheLogAfterAKillWhicheverWasAhead) {
  RunningServer server{{"--pack", mode_with(falling_times)}};
  const Connection& ada = players.join(server.address());
  ASSERT_TRUE(players.until([&] {
    return !records_of(server).empty() &&
           !replay_output({"events", server.logs().at(0), "--type=run"}).empty();
  }));
  players.drop(ada);
  for (const char* mishap : {"DELETE FROM runs", "UPDATE runs SET ticks = 1, tick = 99999"}) {
    server.stop(SIGKILL);
    must(must(Database::open(server.data() / "store.sqlite", "")).run_script(mishap));
    server.start();
    const Json records = records_of(server);
    ASSERT_EQ(records.size(), 1) << mishap;
    expect_proof(records[0]);
  }
  // As in a store from a backup, whose player of that id was somebody else.
  server.stop(SIGKILL);
  must(must(Database::open(server.data() / "store.sqlite", ""))
           .run_script("DELETE FROM runs; UPDATE visits SET name = 'Bob'"));
  server.start();
  EXPECT_EQ(records_of(server).size(), 0);
}

TEST_F(ScriptedServer, LocalGameReloadsASavedPackAndTellsItsAuthorOfFaults) {
  RunningServer server{{"--local", "--pack", mode_with("function on_start() print('one') end")}};
  const Connection& ada = players.join(server.address());
  const auto tells = [&](std::string_view line) {
    return players.until([&] { return times_in(server.process().output(), line) == 1; });
  };
  ASSERT_TRUE(tells("pack prints: one\n"));
  const std::uint32_t match = ada.link().match_number();
  folder.write("mode/rules.lua", "function on_start()\n print('two' end");
  ASSERT_TRUE(tells("pack fault: rules.lua:2: "));
  EXPECT_TRUE(players.keeps_playing(ada));
  EXPECT_EQ(ada.link().match_number(), match);

  folder.write("mode/rules.lua", "function on_start() print('two')\n\n error('oops') end");
  ASSERT_TRUE(tells("pack prints: two\npack fault: rules.lua:3: oops\n"));
  folder.write("mode/new.lua", "function on_start() print('three') end");
  folder.write("mode/pack.toml", "extends = 'race'\nname = 'renamed'\nscript = 'new.lua'");
  ASSERT_TRUE(tells("pack prints: three\n"));
  EXPECT_TRUE(players.until([&] { return ada.link().pack()->name == "renamed"; }));
}

}  // namespace
}  // namespace fracas
