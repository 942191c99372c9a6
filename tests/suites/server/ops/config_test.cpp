#include "server/ops/config/config.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "server/ops/config/plan.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<SettingValue> all_values(Config config) {
  std::vector<SettingValue> values;
  const auto add = [&](const SettingList& settings) {
    for (const Setting& setting : settings) values.push_back(setting.get());
  };
  add(server_settings(config));
  add(limit_settings(config.limits));
  for (RoomConfig& room : config.rooms) add(room_settings(room));
  return values;
}

class ConfigFile : public testing::Test {
 protected:
  tl::expected<Config, Faults> load(std::string_view text, ConfigSources sources = {}) {
    sources.file = folder.write("server.toml", text);
    return load_config(sources);
  }

  Words faults_of(std::string_view text, const ConfigSources& sources = {}) {
    const auto config = load(text, sources);
    const auto planner = config.and_then(RoomPlanner::make);
    Words lines;
    if (!planner) {
      for (const Fault& fault : planner.error()) lines.push_back(describe(fault));
    }
    return lines;
  }

  ScratchFolder folder;
};

TEST(Config, DefaultsToOneArenaOnAllAddressesWithMetricsOffAndAllLogsKept) {
  const Config config = load_config({}).value();
  EXPECT_EQ(config.bind, "::");
  EXPECT_EQ(config.port, 7460);
  EXPECT_EQ(config.metrics_port, 0);
  EXPECT_EQ(config.metrics_bind, "127.0.0.1");
  EXPECT_EQ(config.retention.days + config.retention.megabytes, 0);
  ASSERT_EQ(config.rooms.size(), 1);
  EXPECT_EQ(config.rooms[0].match.content.pack, "arena");
  EXPECT_FALSE(config.rooms[0].settings.local);
}

TEST(Config, LocalServerTakesAFreePortOnLoopbackAndMayPause) {
  const Config config = load_config({.local = true}).value();
  EXPECT_EQ(config.bind, "127.0.0.1");
  EXPECT_EQ(config.port, 0);
  EXPECT_TRUE(config.rooms[0].settings.local);
  EXPECT_NE(config.data, load_config({})->data);
}

TEST_F(ConfigFile, FlagsBeatVariablesWhichBeatTheFile) {
  const Config config =
      load("name = 'file'\nport = 1\nmetrics_port = 1\n[[room]]\nbots = 1",
           {.variables = {{"FRACAS_PORT", "2"}, {"FRACAS_METRICS_PORT", "2"}, {"FRACAS_BOTS", "2"}},
            .flags = {{"metrics_port", {"3"}}}})
          .value();
  EXPECT_EQ(config.name, "file");
  EXPECT_EQ(config.port, 2);
  EXPECT_EQ(config.metrics_port, 3);
  EXPECT_EQ(config.rooms[0].settings.bots, 2);
}

TEST_F(ConfigFile, ServersNameIsNoRoomsName) {
  const auto config = load("[[room]]\nname = 'a'",
                           {.variables = {{"FRACAS_NAME", "b"}}, .flags = {{"name", {"c"}}}});
  EXPECT_EQ(config.value().name, "c");
  EXPECT_EQ(config.value().rooms[0].settings.name, "a");
}

TEST_F(ConfigFile, AnotherPackLeavesTheFilesMapsBehind) {
  const std::string text = "[[room]]\npack = 'arena'\nmap = ['keep', 'pit']";
  EXPECT_THAT(load(text, {.flags = {{"pack", {"arena"}}}}).value().rooms[0].match.content.maps,
              ElementsAre("keep", "pit"));
  EXPECT_THAT(load(text, {.flags = {{"pack", {"witch"}}}}).value().rooms[0].match.content.maps,
              ElementsAre());
}

TEST_F(ConfigFile, RelativePathsStartFromTheFile) {
  const Config config = load("data = 'here'\n[[room]]\nmap = 'maps/a.tmx'").value();
  EXPECT_EQ(config.data, folder / "here");
  EXPECT_EQ(config.key_file, folder / "here/server.key");
  EXPECT_THAT(config.rooms[0].match.content.maps, ElementsAre(folder / "maps/a.tmx"));
}

TEST_F(ConfigFile, ByteOrderMarkCrlfAndNoLastNewlineChangeNothing) {
  const Config clean = load("port = 7001\n[[room]]\nname = '竞技场'\nbots = 3\n").value();
  EXPECT_EQ(clean.port, 7001);
  EXPECT_EQ(all_values(
                load("\xef\xbb\xbfport = 7001\r\n[[room]]\r\nname = '竞技场'\r\nbots = 3").value()),
            all_values(clean));
}

TEST_F(ConfigFile, BadValueNeverTurnsIntoADefault) {
  for (const char* line :
       {"port = 65536", "port = -1", "port = '7460'", "port = 7460.0", "port = true",
        "bind = 'everywhere'", "name = ''", R"(name = "a\nb")", "data = ''", "log_format = 'xml'",
        "handshake_seconds = 0", "room = 1", "room = []", "[room]"}) {
    EXPECT_THAT(faults_of(fmt::format("\n{}", line)), ElementsAre(HasSubstr("server.toml:2: ")))
        << line;
  }
  for (const char* line : {"max_players = 0", "bots = 5000", "name = 'a/b'", "pack = ''",
                           "map = [1]", "map = ['']", "log_download = 1", "bot_level = 'Hard'"}) {
    EXPECT_THAT(faults_of(fmt::format("[[room]]\n{}", line)),
                ElementsAre(HasSubstr("server.toml:2: ")))
        << line;
  }
  for (const char* value :
       {"", "x", "1x", "1.5", "nan", "99999999999999999999", "tcp://10.0.0.1:7460"}) {
    EXPECT_THAT(faults_of("", {.variables = {{"FRACAS_PORT", value}}}),
                ElementsAre(HasSubstr("FRACAS_PORT: port must be a whole number from 0 to 65535")));
  }
}

TEST_F(ConfigFile, ReportsEveryFaultWithItsLineAndAWayOut) {
  EXPECT_THAT(
      faults_of("prot = 1\nbots = 2\n[[room]]\nport = 3\nmax_players = 9999"),
      ElementsAre(AllOf(HasSubstr(":1: unknown key"), HasSubstr(R"(is "port")")),
                  HasSubstr(":2: bots belongs in a [[room]] table"),
                  HasSubstr(":4: port belongs above the first [[room]]"),
                  HasSubstr(":5: max_players must be a whole number from 1 to 4096, not 9999")));
}

TEST_F(ConfigFile, FaultNeverRepeatsAPassword) {
  for (const char* line : {"password = 987654", R"(password = "987654\t")", "pasword = '987654'",
                           "password = 987654x", "password = '987654"}) {
    EXPECT_THAT(faults_of(fmt::format("[[room]]\n{}", line)),
                ElementsAre(Not(HasSubstr("987654"))));
  }
}

TEST_F(ConfigFile, RefusesTwoRoomsOfOneNameAndAnUnknownPack) {
  EXPECT_THAT(
      faults_of("[[room]]\npack = 'trail'\n[[room]]\npack = 'trail'\n[[room]]\npack = 'trial'"),
      ElementsAre(HasSubstr(R"(:3: another room is already named "trail")"),
                  AllOf(HasSubstr(":5: "), HasSubstr("trial"))));
}

TEST_F(ConfigFile, ShippedFileShowsEveryKeyWithItsTrueDefault) {
  std::string text = bytes_of(source_folder() / "deploy/server.toml");
  const Config shipped = load(text).value();
  for (std::size_t at = 0; (at = text.find("\n#", at)) != std::string::npos; ++at) {
    if (std::islower(text[at + 2]) != 0) text.erase(at + 1, 1);
  }
  Config spelled_out = load(text).value();
  EXPECT_EQ(all_values(spelled_out), all_values(shipped));
  for (const SettingList& settings :
       {server_settings(spelled_out), limit_settings(spelled_out.limits),
        room_settings(spelled_out.rooms[0])}) {
    for (const Setting& setting : settings) EXPECT_THAT(text, HasSubstr(setting.key + " = "));
  }
}

TEST(Config, HintsAtAMistypedVariable) {
  EXPECT_THAT(unknown_variables({.variables = {{"FRACAS_BOTS", "1"}, {"FRACAS_PROT", "1"}}}),
              ElementsAre(HasSubstr(R"(is "FRACAS_PORT")")));
}

TEST_F(ConfigFile, DataFolderIsFoundDespiteOtherFaultsAndNeverGuessed) {
  const auto data_of = [&](std::string_view text, const Overrides& flags = {}) {
    return configured_data({.file = folder.write("server.toml", text), .flags = flags});
  };
  EXPECT_EQ(data_of("prot = 1\ndata = 'here'").value(), folder / "here");
  EXPECT_EQ(data_of("prot = 1").value(), "");
  EXPECT_THAT(data_of("data = 'here").error().message, HasSubstr("server.toml:1"));
  EXPECT_THAT(data_of("data = 1").error().message, HasSubstr("data must be a path"));
  EXPECT_EQ(data_of("data = 'here", {{"data", {"/there"}}}).value(), "/there");
}

TEST_F(ConfigFile, ReloadKeepsWhatOnlyARestartCanChange) {
  const Config running = load("name = 'old'\nport = 1").value();
  Config fresh = load("name = 'new'\nport = 2").value();
  EXPECT_THAT(keep_until_restart(running, fresh), ElementsAre("port"));
  EXPECT_EQ(fresh.port, 1);
  EXPECT_EQ(fresh.name, "new");
}

TEST_F(ConfigFile, OrderedRoomCopiesTheRoomThatItsNameBeginsWithAndSharesItsPack) {
  auto planner =
      load("[[room]]\npack = 'trail'\nbots = 1\n[[room]]\nname = 'duel'\npack = 'trail'\nbots = 2")
          .and_then(RoomPlanner::make)
          .value();
  const RoomPlan duel = planner.plan({"duel-7", {{"max_players", {"2"}}}}).value();
  EXPECT_EQ(duel.settings.name, "duel-7");
  EXPECT_EQ(duel.settings.bots, 2);
  EXPECT_EQ(duel.settings.max_players, 2);
  EXPECT_EQ(duel.settings.playlist.front().pack,
            planner.configured()[0].settings.playlist.front().pack);
  EXPECT_EQ(planner.plan({"other"}).value().settings.bots, 1);
  EXPECT_FALSE(planner.plan({"../up"}));
}

TEST_F(ConfigFile, APlaylistsEntriesTakeWhatTheyLackFromTheRoom) {
  const auto planner = load(R"([[room]]
score_limit = 7
time_limit = "90 s"
monsters = false
playlist = [{ map = "keep", score_limit = 0 }, { pack = "witch", time_limit = "1 min" }])")
                           .and_then(RoomPlanner::make);
  const RoomSettings& room = planner.value().configured().at(0).settings;
  ASSERT_EQ(room.playlist.size(), 2);
  EXPECT_EQ(room.name, "arena");
  EXPECT_EQ((*room.playlist[0].pack)[room.playlist[0].maps.at(0)].name, "keep");
  EXPECT_EQ(room.playlist[0].options,
            (MatchOptions{largest_count, Tick{5400}, MatchOptions::Variant::no_monsters}));
  // Witch would be nothing without its monsters.
  EXPECT_EQ(room.playlist[1].options, (MatchOptions{7, Tick{3600}}));
}

TEST_F(ConfigFile, ABadPlaylistEntryIsAFaultAtItsOwnLine) {
  const auto fault_of = [&](std::string_view entry) {
    return faults_of(
        fmt::format("[[room]]\nplaylist = [\n  {{ pack = 'arena' }},\n  {},\n]", entry));
  };
  for (const auto& [entry, cause] : {std::pair{"{ pack = 'wich' }", "witch"},
                                     {"{ pack = 'witch', map = 'keep' }", "keep"},
                                     {"{ score_limt = 3 }", "score_limit"},
                                     {"{ score_limit = -1 }", "from 0 to"},
                                     {"{ time_limit = '3 years' }", "units"}}) {
    EXPECT_THAT(fault_of(entry), ElementsAre(AllOf(HasSubstr("server.toml:4"), HasSubstr(cause))));
  }
  EXPECT_THAT(fault_of("'witch'"),
              ElementsAre(AllOf(HasSubstr("server.toml:2"), HasSubstr("entries such as"))));
  EXPECT_THAT(faults_of("[[room]]\nplaylist = []"), ElementsAre(HasSubstr("1 to 256")));
  EXPECT_THAT(faults_of("[[room]]\nmap = 'keep'\nplaylist = [{ pack = 'witch' }]"),
              ElementsAre(HasSubstr("server.toml:2")));
  EXPECT_THAT(faults_of("[[room]]\nmax_players = 2\nmin_players = 3"),
              ElementsAre(HasSubstr("min_players is 3")));
}

TEST_F(ConfigFile, AFlagOrAVariableSpellsAPlaylistAndATimeAsTheFileDoes) {
  const auto rooms_under = [&](std::string_view text, const ConfigSources& sources) {
    return load(text, sources)
        .and_then(RoomPlanner::make)
        .value()
        .configured()
        .at(0)
        .settings.playlist;
  };
  const auto flagged =
      rooms_under("[[room]]\nmap = 'keep'", {.variables = {{"FRACAS_TIME_LIMIT", "90 s"}},
                                             .flags = {{"playlist", {"[{pack='witch'}]"}}}});
  EXPECT_EQ(flagged.at(0).pack->name, "witch");
  EXPECT_EQ(flagged.at(0).options.time_limit, Tick{5400});
  EXPECT_EQ(rooms_under("[[room]]\nplaylist = [{pack='witch'}]", {.flags = {{"pack", {"trail"}}}})
                .at(0)
                .pack->name,
            "trail");
  EXPECT_THAT(faults_of("", {.flags = {{"playlist", {"[{pack="}}}}),
              ElementsAre(HasSubstr("playlist")));
}

}  // namespace
}  // namespace fracas
