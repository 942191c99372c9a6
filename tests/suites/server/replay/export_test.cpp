#include <gmock/gmock.h>

#include "tests/suites/server/replay/tool.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Export : public testing::Test {
 protected:
  // Added, updated and unchanged.
  json export_logs(const char* positions = "all") const {
    const json done =
        replay_json({"export", folder / "logs", "-o", file, "--positions", positions}).at(0);
    return {done["added"], done["updated"], done["unchanged"]};
  }

  // Each row as sqlite3 prints it.
  std::vector<std::string> rows_of(const std::string& sql) const {
    const Finished query = run_program({"sqlite3", "-bail", file, sql});
    EXPECT_EQ(query.errors, "") << sql;
    std::vector<std::string> rows;
    std::istringstream lines{query.output};
    for (std::string line; std::getline(lines, line);) rows.push_back(line);
    return rows;
  }

  ScratchFolder folder;
  std::string file = folder / "matches.sqlite";
  std::string log = folder / "logs/a.fracaslog";
};

TEST_F(Export, HoldsWhatEventsAndStateTell) {
  const PlayedMatch played = record_match(log, 700);
  ASSERT_EQ(export_logs(), (json{1, 0, 0}));
  EXPECT_THAT(rows_of("SELECT match, pack, map, ticks, complete, ending FROM matches"),
              ElementsAre("1|tiny|yard|700|1|"));
  EXPECT_THAT(rows_of("SELECT count(DISTINCT tick) FROM positions"), ElementsAre("118"));
  EXPECT_THAT(rows_of("SELECT tick, actor, text FROM events WHERE type = 'chat'"),
              ElementsAre("30|player-2|good luck"));

  const auto json_rows = [&](const std::string& sql) {
    json rows = json::array();
    for (const std::string& row : rows_of(sql)) rows.push_back(json::parse(row));
    return rows;
  };
  json hits = json::array();
  for (const json& hit : replay_json({"events", log, "--type", "hit"})) {
    hits.push_back({hit["tick"], hit["target_kind"], hit["damage"], hit["x"], hit["y"]});
  }
  EXPECT_EQ(json_rows("SELECT json_array(tick, target_kind, damage, x, y) FROM events "
                      "WHERE type = 'hit' ORDER BY number"),
            hits);
  const json state = replay_json({"state", log, "--tick", "600"}).at(0);
  json entities = json::array();
  for (const json& entity : state["entities"]) {
    entities.push_back({entity["id"], entity["kind"], entity["x"], entity["y"], entity["hp"]});
  }
  EXPECT_EQ(json_rows("SELECT json_array(entity, kind, x, y, hp) FROM positions WHERE tick = 600"),
            entities);
  json players = json::array();
  for (const Player& player : played.worlds.back().players) {
    players.push_back({number_of(player.character), player.score, player.falls});
  }
  EXPECT_EQ(json_rows("SELECT json_array(entity, score, falls) FROM players"), players);
}

TEST_F(Export, AddsOnlyWhatIsNewThoughLogsGrowMoveOrAreCopied) {
  record_match(folder / "whole", 700);
  const std::string bytes = bytes_of(folder / "whole");
  folder.write("logs/a.fracaslog", bytes.substr(0, block_of(bytes, 300).end()));
  EXPECT_EQ(export_logs("players"), (json{1, 0, 0}));
  EXPECT_EQ(export_logs("players"), (json{0, 0, 1}));
  EXPECT_THAT(rows_of("SELECT DISTINCT kind FROM positions"), ElementsAre("player"));

  folder.write("logs/renamed.fracaslog", bytes);
  record_bot_match(folder / "logs/z.fracaslog", tiny_pack(), {}, Tick{60});
  EXPECT_EQ(export_logs("none"), (json{1, 1, 1}));
  EXPECT_EQ(export_logs("none"), (json{0, 0, 3}));
  EXPECT_THAT(rows_of("SELECT match, ticks, positions FROM matches"),
              ElementsAre("1|700|players", "2|60|none"));
  EXPECT_EQ(export_logs("all"), (json{0, 2, 1}));
  EXPECT_THAT(rows_of("SELECT match, count(*), sum(actor_bot) FROM events WHERE type = 'join' "
                      "GROUP BY match"),
              ElementsAre("1|4|0", "2|4|4"));
}

TEST_F(Export, DamagedLogIsNamedAndGoesInWholeOnceItIsRestored) {
  record_match(log, 700);
  const std::string whole = bytes_of(log);
  std::string bytes = whole;
  bytes[block_of(bytes, 121).end() - 9] ^= 1;
  folder.write("logs/a.fracaslog", bytes);
  folder.write("logs/b.fracaslog", "not a log at all");
  record_bot_match(folder / "logs/c.fracaslog", tiny_pack(), {}, Tick{60});
  const Finished run = replay_tool({"export", folder / "logs", "-o", file});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.errors, testing::AllOf(HasSubstr("a.fracaslog: The block at"),
                                         HasSubstr("b.fracaslog: it is not a Fracas log")));
  EXPECT_THAT(rows_of("SELECT damaged FROM matches"), ElementsAre("1", "0"));

  folder.write("logs/a.fracaslog", whole);
  EXPECT_EQ(export_logs(), (json{0, 1, 1}));
  EXPECT_THAT(rows_of("SELECT damaged FROM matches"), ElementsAre("0", "0"));
}

TEST_F(Export, LeavesAnyOtherFileAlone) {
  record_match(log, 10);
  rows_of("CREATE TABLE bans (name TEXT)");
  for (const std::string& other : {file, folder.write("notes.txt", "Dear diary").string()}) {
    const std::string before = bytes_of(other);
    const Finished run = replay_tool({"export", log, "-o", other});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.errors, HasSubstr("is no export of Fracas logs"));
    EXPECT_EQ(bytes_of(other), before);
  }
}

TEST_F(Export, NamesStayText) {
  RandomMatch match{tiny_pack(), 0};
  FileRecorder recorder{log, match.pack(), match.opening()};
  match.step({{PlayerId{9}, Join{"'); DROP TABLE events; --你好"}}});
  recorder.recorder().chat("", "no\xff UTF-8");
  recorder.recorder().step(match.events(), match.world(), match.outcomes());
  must(recorder.finish(match.world()));
  ASSERT_EQ(export_logs(), (json{1, 0, 0}));
  EXPECT_THAT(rows_of("SELECT name FROM players JOIN events ON actor = name WHERE type = 'join'"),
              ElementsAre("'); DROP TABLE events; --你好"));
  EXPECT_THAT(rows_of("SELECT text FROM events WHERE type = 'chat'"), ElementsAre("no UTF-8"));
}

TEST_F(Export, ManualNamesEachColumnAndEachOfItsQueriesAnswers) {
  const std::string old = fixture("logs/format-1-rules-1.fracaslog");
  ASSERT_EQ(replay_tool({"export", old, stored_log_of_mode("arena"), "-o", file}).status, 0);
  EXPECT_THAT(rows_of("SELECT note FROM matches WHERE match = 1"), ElementsAre(HasSubstr("0.1.0")));

  const std::string manual = bytes_of(source_folder() / "docs/replays.md");
  for (const std::string& column :
       rows_of("SELECT c.name FROM sqlite_schema t, pragma_table_info(t.name) c")) {
    EXPECT_NE(manual.find('`' + column + '`'), std::string::npos) << column;
  }
  int queries = 0;
  for (auto at = manual.find("```sql"); at != std::string::npos; at = manual.find("```sql", at)) {
    at = manual.find('\n', at);
    const std::string sql = manual.substr(at, manual.find("```", at) - at);
    EXPECT_THAT(rows_of(sql), testing::Not(testing::IsEmpty())) << sql;
    ++queries;
  }
  EXPECT_GE(queries, 6);
}

TEST_F(Export, ManualsQueryOfAccuracyAgreesWithStats) {
  ASSERT_EQ(replay_tool({"export", stored_log_of_mode("arena"), "-o", file}).status, 0);
  const json stats = replay_json({"stats", stored_log_of_mode("arena")}).at(0);
  std::vector<std::string> skills;
  for (const json& skill : stats["skills"]) {
    if (skill["uses"] == 0) continue;
    skills.push_back(fmt::format("{}|{}|{}|{}|{}", skill["pack"].get<std::string>(),
                                 skill["name"].get<std::string>(), skill["uses"].dump(),
                                 skill["uses_that_hit"].dump(), skill["damage"].dump()));
  }
  EXPECT_EQ(rows_of(manual_block("replays.md", "accuracy", "sql")), skills);
}

}  // namespace
}  // namespace fracas
