#include <set>

#include <gmock/gmock.h>

#include "client/screens/store/profile.hpp"
#include "client/screens/store/settings.hpp"
#include "client/screens/store/stored.hpp"
#include "shared/sim/random.hpp"
#include "tests/support/folders.hpp"

namespace fracas::screens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SettingsFile : public testing::Test {
 protected:
  Result<Settings> read(std::string_view text) const {
    Settings settings;
    return read_into(settings, folder.write("settings.toml", text)).map([&] { return settings; });
  }
  std::string fault_in(std::string_view text) const {
    const auto settings = read(text);
    return settings ? "no fault" : settings.error().message;
  }
  std::filesystem::path file() const { return folder / "settings.toml"; }
  std::string saved() const { return bytes_of(file()); }
  template <typename Edit>
  std::string changed(std::string_view text, Edit edit) const {
    Stored<Settings> stored{folder.write("settings.toml", text)};
    stored.change(edit);
    EXPECT_FALSE(stored.trouble()) << stored.trouble()->message;
    EXPECT_EQ(*Stored<Settings>{file()}, *stored);
    return saved();
  }

  ScratchFolder folder;
};

TEST_F(SettingsFile, FromBeforeTheHookKeepsAKeyThatIsNowADefault) {
  const auto settings =
      read("[keys]\nsecond_skill = ['K']\njump = ['Mouse middle']\npick = ['F']\n");
  ASSERT_TRUE(settings) << settings.error().message;
  EXPECT_EQ(settings->bindings.action_of(key(sf::Keyboard::K)), Action::second_skill);
  EXPECT_EQ(settings->bindings.action_of(key(sf::Keyboard::F)), Action::pick);
  EXPECT_EQ(settings->bindings.action_of(mouse(sf::Mouse::Middle)), Action::jump);
  EXPECT_EQ(settings->bindings.keys[Action::extra_skill], Slots{});
}

TEST_F(SettingsFile, OfTheFirstReleaseKeepsWhatItGaveAwayFromEveryNewAction) {
  std::string text = bytes_of(fixture("settings-0.1.0.toml"));
  for (const auto& [old, given] : {std::pair{R"("Space")", R"("1", "9")"},
                                   {R"("Tab")", R"("C", "R")"},
                                   {R"("Pad B" )", R"("Pad 9", "Pad 10")"},
                                   {R"("Pad Back")", R"("Pad 8", "Pad 31")"},
                                   {"u-v", "z-r"}}) {
    text.replace(text.find(old), std::string_view{old}.size(), given);
  }
  // Saving must not hand them back either.
  const Settings settings = read(changed(text, [](Settings& all) { all.volume = 20; })).value();
  const auto& [keys, pad] = settings.bindings;
  EXPECT_EQ(keys[Action::jump], (Slots{key(sf::Keyboard::Num1), key(sf::Keyboard::Num9)}));
  EXPECT_EQ(keys[Action::scores], (Slots{key(sf::Keyboard::C), key(sf::Keyboard::R)}));
  EXPECT_EQ(keys[Action::weapon_2], Slots{key(sf::Keyboard::Num2)});
  EXPECT_EQ(pad[Action::pick], (Slots{pad_left_stick, pad_right_stick}));
  EXPECT_EQ(pad[Action::scores], (Slots{pad_guide, pad_button(31)}));
  EXPECT_EQ(unbound_titles(keys, Layout::default_keys()).size(), 4);
  EXPECT_EQ(unbound_titles(pad, Layout::default_pad()).size(), 2);
  EXPECT_EQ(settings.aim_stick, AimStick::z_r);
  EXPECT_EQ(saved(), text.replace(text.find("70"), 2, "20"));
}

TEST_F(SettingsFile, TakesEveryNameThatTheFirstReleaseHadForAGamepad) {
  std::vector<std::string> names{"Pad A",      "Pad B",  "Pad X",     "Pad Y",
                                 "Pad LB",     "Pad RB", "Pad Back",  "Pad LT",
                                 "Pad LT out", "Pad RT", "Pad RT out"};
  for (int number = 8; number < 32; ++number) names.push_back(fmt::format("Pad {}", number));
  for (const char* part : {"Stick", "Stick 2", "D-pad"}) {
    for (const char* way : {"left", "right", "up", "down"})
      names.push_back(fmt::format("{} {}", part, way));
  }
  std::set<Control> controls;
  for (const std::string& name : names) {
    const auto settings = read(fmt::format("gamepad.chat = '{}'", name));
    ASSERT_TRUE(settings) << settings.error().message;
    EXPECT_TRUE(controls.insert(settings->bindings.pad[Action::chat][0]).second) << name;
  }
}

TEST_F(SettingsFile, GivesBackEveryFieldThatWasSaved) {
  Settings settings{.name = "\"Ада\" 你好\\\n",
                    .volume = 0,
                    .interface_scale = 150,
                    .frame_limit = 30,
                    .window_width = 800,
                    .window_height = 600,
                    .fullscreen = true,
                    .screen_shake = false,
                    .up_jumps = false,
                    .net_graph = true,
                    .aim_stick = AimStick::z_r,
                    .mode = "witch",
                    .map = "moonrise",
                    .bot_level = 2,
                    .rivals = 63,
                    .allies = 0};
  settings.bindings.keys.bind(Action::fullscreen, 1, key(sf::Keyboard::A));
  settings.bindings.keys.bind(Action::left, 1, key(sf::Keyboard::F3));
  settings.bindings.pad.bind(Action::pick, 0, pad_a);
  for (const Settings& each : {settings, Settings{}, settings}) {
    ASSERT_TRUE(save(each, file()));
    EXPECT_EQ(read(saved()).value(), each);
  }
}

TEST_F(SettingsFile, OfTheFirstReleaseOpensAndChangesInOnePlace) {
  std::string text = bytes_of(fixture("settings-0.1.0.toml"));
  EXPECT_EQ(
      read(text).value(),
      (Settings{.name = "Ada", .frame_limit = 10, .window_width = 640, .window_height = 360}));
  const std::string after = changed(text, [](Settings& settings) { settings.volume = 20; });
  EXPECT_EQ(after, text.replace(text.find("70"), 2, "20"));
}

TEST_F(SettingsFile, KeepsItsCommentsItsLayoutAndItsLineEnds) {
  const auto edit = [](Settings& settings) {
    settings.name = "Bo";
    settings.volume = 5;
    settings.bindings.keys.bind(Action::pick, 0, key(sf::Keyboard::X));
  };
  EXPECT_EQ(
      changed("\xef\xbb\xbfname='你好' # me\r\n\r\n# mine\r\n[keys] # few\r\njump='space'", edit),
      "\xef\xbb\xbfname=\"Bo\" # me\r\nvolume = 5\r\n\r\n# mine\r\n[keys] # few\r\n"
      "jump='space'\r\npick = [ \"X\" ]\r\n");
  EXPECT_EQ(changed("# nothing yet", edit),
            "name = \"Bo\"\nvolume = 5\n# nothing yet\n\n[keys]\npick = [ \"X\" ]\n");
}

TEST_F(SettingsFile, TakesAChangeInTheStyleOfItsTable) {
  const auto edit = [](Settings& settings) {
    settings.bindings.keys.bind(Action::pick, 0, key(sf::Keyboard::X));
  };
  EXPECT_EQ(changed("keys = {}", edit), R"(keys = { pick = [ "X" ] })");
  EXPECT_EQ(changed("keys = { jump = 'Z' }", edit), R"(keys = { pick = [ "X" ], jump = 'Z' })");
  EXPECT_EQ(changed("keys.jump = 'Z'\n[gamepad]", edit),
            "keys.jump = 'Z'\nkeys.pick = [ \"X\" ]\n[gamepad]");
  EXPECT_EQ(changed("[keys]\npick = [\n  'E', # near\n  # 'F',\n] # all", edit),
            "[keys]\npick = [ # near\n # 'F',\n \"X\" ] # all");
}

TEST_F(SettingsFile, GivesBackAnyRunOfChangesWhateverItsStyle) {
  const std::vector<std::string> controls{"W", "A", "X", "Space", "Up", "E"};
  for (const std::string_view style :
       {"[keys] # a\r\njump = 'w' # b", "keys = {jump = ['w', 'a']} # a\n# b\n",
        "# a\n'keys' . \"jump\" = [ # b\n\"w\"]\nname = \'\'\'\né#\n\'\'\'"}) {
    SCOPED_TRACE(testing::Message() << "seed 9 in " << style);
    Random random{9};
    std::string text{style};
    for (int change = 0; change < 30; ++change) {
      text = changed(text, [&](Settings& settings) {
        const auto control = control_named(controls[static_cast<std::size_t>(random.below(6))]);
        settings.bindings.keys.bind(Action{random.below(9)},
                                    static_cast<std::size_t>(random.below(2)), *control);
        if (random.below(4) == 0) settings.name += "好\"";
        if (random.below(4) == 0) settings.rivals = random.below(12);
      });
    }
    EXPECT_THAT(text, testing::AllOf(HasSubstr("# a"), HasSubstr("# b")));
  }
}

TEST_F(SettingsFile, ThatIsALinkStaysOne) {
  std::filesystem::create_symlink(folder.write("dotfiles/fracas.toml", "volume = 1"), file());
  Stored<Settings>{file()}.change([](Settings& settings) { settings.volume = 2; });
  EXPECT_TRUE(std::filesystem::is_symlink(file()));
  EXPECT_EQ(saved(), "volume = 2");
}

TEST_F(SettingsFile, DoesNotGetBackALineThatItsOwnerTookOut) {
  Stored<Settings> stored{folder.write("settings.toml", "volume = 1\n")};
  folder.write("settings.toml", "");
  stored.change([](Settings& settings) { settings.rivals = 2; });
  EXPECT_EQ(saved(), "rivals = 2\n");
}

TEST_F(SettingsFile, TakesAChoiceInAnyLetterCase) {
  EXPECT_EQ(read("bot_level = 'Hard'").value().bot_level, 2);
}

TEST_F(SettingsFile, KeepsTheDefaultOfWhatItDoesNotMention) {
  EXPECT_EQ(read("volume = 10").value(), Settings{.volume = 10});
}

TEST_F(SettingsFile, ReadsTheSameWithBomAndCrlf) {
  EXPECT_EQ(read("\xef\xbb\xbfname = 'Ada'\r\nvolume = 10").value(),
            (Settings{.name = "Ada", .volume = 10}));
}

TEST_F(SettingsFile, NamesTheLineAndTheCauseOfAFault) {
  EXPECT_THAT(fault_in("\nvolume = 101"),
              HasSubstr("settings.toml:2: volume must be a whole number from 0 to 100"));
  EXPECT_THAT(fault_in("volume = nan"), HasSubstr("volume must be a whole number"));
  EXPECT_THAT(fault_in("volum = 1"), HasSubstr(R"(the nearest known one is "volume")"));
  EXPECT_THAT(fault_in("fullscreen = 'yes'"), HasSubstr("true or false"));
  EXPECT_THAT(fault_in("bot_level = 'cruel'"), HasSubstr(R"("easy" "normal" "hard")"));
  EXPECT_THAT(fault_in("name = 'Ada"), HasSubstr("settings.toml:1:"));
  EXPECT_THAT(fault_in("keys = 3"), HasSubstr("keys must be a table"));
  EXPECT_THAT(fault_in("[keys]\njump = 'Spcae'"), HasSubstr(R"(known one is "Space")"));
  EXPECT_THAT(fault_in("[keys]\njump = 'Esc'"), HasSubstr("opens the menu"));
  EXPECT_THAT(fault_in("[keys]\njump = 'Pad A'"), HasSubstr("on the keyboard or the mouse"));
  EXPECT_THAT(fault_in("[keys]\njump = ['A', 'B', 'C']"), HasSubstr("at most 2"));
  EXPECT_THAT(fault_in("[keys]\njump = 'X'\npick = 'X'"), HasSubstr(R"("X" is bound twice)"));
}

TEST_F(SettingsFile, TakesAKeyFromTheActionThatHadItByDefault) {
  const Layout keys = read("[keys]\njump = 'w'").value().bindings.keys;
  EXPECT_EQ(keys.action_of(key(sf::Keyboard::W)), Action::jump);
  EXPECT_EQ(keys.action_of(key(sf::Keyboard::Up)), Action::up);
  EXPECT_EQ(keys.action_of(key(sf::Keyboard::Space)), std::nullopt);
}

TEST_F(SettingsFile, IsReportedAndKeptWhenDamaged) {
  folder.write("settings.toml", "name = 'Ada'\nvolume = loud");
  Stored<Settings> stored{file()};
  EXPECT_EQ(*stored, Settings{});
  stored.change([](Settings& settings) { settings.volume = 20; });
  EXPECT_EQ(stored->volume, 20);
  ASSERT_TRUE(stored.trouble());
  EXPECT_THAT(stored.trouble()->message, HasSubstr("settings.toml:2"));
  EXPECT_EQ(saved(), "name = 'Ada'\nvolume = loud");
}

TEST_F(SettingsFile, IsKeptWhenItIsDamagedWhileTheGameRuns) {
  Stored<Settings> stored{file()};
  folder.write("settings.toml", "volume = loud");
  stored.change([](Settings& settings) { settings.volume = 20; });
  EXPECT_EQ(saved(), "volume = loud");
}

TEST_F(SettingsFile, IsSetAsideUnderANameThatIsFree) {
  folder.write("settings.toml", "second");
  folder.write("settings.toml.damaged", "first");
  Stored<Settings> stored{file()};
  stored.set_damaged_file_aside();
  EXPECT_FALSE(stored.trouble());
  EXPECT_EQ(read(saved()).value(), Settings{});
  EXPECT_EQ(bytes_of(folder / "settings.toml.damaged"), "first");
  EXPECT_EQ(bytes_of(folder / "settings.toml.damaged.damaged"), "second");
}

TEST_F(SettingsFile, KeepsTheChangesOfTwoWindows) {
  Stored<Settings> first{file()};
  Stored<Settings> second{file()};
  first.change([](Settings& settings) { settings.volume = 20; });
  second.change([](Settings& settings) { settings.name = "Bo"; });
  EXPECT_EQ(*Stored<Settings>{file()}, (Settings{.name = "Bo", .volume = 20}));
}

TEST_F(SettingsFile, HoldsChangesForThisRunWhereItCannotBeWritten) {
  Stored<Settings> stored{folder.write("a file", "") / "settings.toml"};
  stored.change([](Settings& settings) { settings.volume = 20; });
  stored.change([](Settings& settings) { settings.name = "Bo"; });
  EXPECT_TRUE(stored.trouble());
  EXPECT_EQ(*stored, (Settings{.name = "Bo", .volume = 20}));
}

TEST_F(SettingsFile, IsKeptWhenItIsDamagedAfterAWriteHasFailed) {
  Stored<Settings> stored{folder.write("blocked", "") / "settings.toml"};
  stored.change([](Settings& settings) { settings.volume = 20; });
  std::filesystem::remove(folder / "blocked");
  const auto damaged = folder.write("blocked/settings.toml", "volume = loud");
  stored.change([](Settings& settings) { settings.volume = 30; });
  EXPECT_EQ(bytes_of(damaged), "volume = loud");
}

TEST(Profile, ListsRecentServersOnceEachAndNewestFirst) {
  Profile profile;
  for (const char* address : {"a", "b", "a"}) note_visit(profile, address);
  EXPECT_THAT(profile.recent, ElementsAre("a", "b"));
  for (int count = 0; count < 100; ++count) note_visit(profile, std::to_string(count));
  EXPECT_EQ(profile.recent.size(), max_recent_servers);
}

TEST(Profile, KeepsOnlyTheBestScore) {
  Profile profile;
  for (const int score : {-3, 12, 7}) note_score(profile, "arena/pit", score);
  EXPECT_EQ(profile.best_scores.at("arena/pit"), 12);
}

TEST(Profile, ReadsBackAtItsFullestWithAnyNames) {
  Profile profile;
  for (std::size_t count = 0; count < 2 * max_best_scores; ++count) {
    const std::string name = fmt::format("[{}]\n\"好\" {}", count, std::string(200, 'x'));
    set_favourite(profile, name, true);
    note_visit(profile, name);
    note_score(profile, name, static_cast<int>(count));
  }
  const ScratchFolder folder;
  Profile again;
  const auto file = folder / "memory.toml";
  for (int visit = 0; visit < 2; ++visit) {
    ASSERT_TRUE(save(profile, file) && read_into(again, file));
    EXPECT_EQ(again, profile);
    note_visit(profile, "another");
    ++profile.best_scores.begin()->second;
  }
}

}  // namespace
}  // namespace fracas::screens
