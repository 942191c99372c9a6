// Videos, clips and the list of replays.
#include <csignal>

#include <gmock/gmock.h>

#include "shared/platform/files.hpp"
#include "tests/suites/e2e/window/desk.hpp"
#include "tests/suites/e2e/window/story.hpp"
#include "tests/support/operator/operator.hpp"
#include "tests/support/server.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;

// Both are from release 0.1.0. The first has a large map, and the second a winner.
std::filesystem::path arena_log() { return fixture("logs/modes/arena.fracaslog"); }
std::filesystem::path decided_log() { return fixture("logs/format-1-rules-1.fracaslog"); }

std::vector<std::string> names_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

// A line for each stream: its codec, and for pictures the width, the height and how many they are.
std::string streams_of(const std::filesystem::path& video) {
  const auto probe = [&](const char* streams, const char* entries) {
    return run_program({"ffprobe", "-v", "error", "-count_frames", "-select_streams", streams,
                        "-show_entries", entries, "-of", "csv=p=0", video})
        .output;
  };
  return probe("v", "stream=codec_name,width,height,nb_read_frames") +
         probe("a", "stream=codec_name");
}

std::string decoded(const std::filesystem::path& video, const char* format) {
  return run_program({"ffmpeg", "-v", "error", "-i", video, "-f", format, "-"}).output;
}

class Video : public testing::Test {
 protected:
  Arguments command(const std::string& name, Arguments options = {"--to", "9"},
                    const std::filesystem::path& log = arena_log()) const {
    options.insert(options.end(), {log, "--video", folder / name, "--size", "128x72"});
    return command_of("fracas", options);
  }

  // With that script in place of ffmpeg.
  Arguments with_ffmpeg(const std::string& script) const {
    permissions(tools.write("ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    return with_tools_alone();
  }

  Arguments with_tools_alone() const {
    Arguments environment = desk.environment();
    environment.push_back("PATH=" + tools.path().string());
    return environment;
  }

  void expect_only_the_earlier_file() const {
    EXPECT_THAT(names_in(folder.path()), ElementsAre("clip.mp4"));
    EXPECT_EQ(bytes_of(folder / "clip.mp4"), "earlier");
  }

  Desk desk;
  ScratchFolder folder;
  ScratchFolder tools;
};

TEST_F(Video, OfEachKindHasAFrameForEachStepAndNothingBesideIt) {
  for (const char* name : {"a.mp4", "b 100%d.WebM", "c.gif"}) {
    const std::string said = desk.run(command(name, {"--from", "600", "--to", "611"}));
    EXPECT_THAT(said, testing::EndsWith(std::string{name} + ", of ticks 600 to 611.\n"));
  }
  EXPECT_THAT(names_in(folder.path()), ElementsAre("a.mp4", "b 100%d.WebM", "c.gif"));
  EXPECT_EQ(streams_of(folder / "a.mp4"), "h264,128,72,12\naac\n");
  EXPECT_EQ(streams_of(folder / "b 100%d.WebM"), "vp9,128,72,12\nopus\n");
  EXPECT_EQ(streams_of(folder / "c.gif"), "gif,128,72,4\n");
}

TEST_F(Video, ShowsWhomItFollows) {
  const auto following = [&](const std::string& name) {
    desk.run(command("a.gif", {"--from", "600", "--to", "600", "--follow", name}));
    return decoded(folder / "a.gif", "rawvideo");
  };
  EXPECT_TRUE(following("cog") == following("Cog"));
  EXPECT_FALSE(following("Widget") == following("Cog"));
}

// Wanda's only shot of these ticks is at tick 61.
TEST_F(Video, HasEachSoundAtItsTickAndNeedsNoDevice) {
  const auto log = tools / "shots.fracaslog";
  std::ignore = replay_output({"run", fixture("scenarios/witch-pumpkin.toml"), "-o", log});
  Arguments environment = desk.environment();
  std::ranges::replace(environment, std::string{"SDL_AUDIODRIVER=dummy"}, "SDL_AUDIODRIVER=none");
  EXPECT_EQ(run_program(command("a.mp4", {"--from", "41", "--to", "70"}, log), environment).errors,
            "");
  constexpr double levels_per_tick = 2 * 48'000 / 60.0;
  const std::string sound = decoded(folder / "a.mp4", "s8");
  const auto onset = std::ranges::find_if(sound, [](signed char level) { return level > 2; });
  EXPECT_NEAR(static_cast<double>(onset - sound.begin()) / levels_per_tick, 61 - 41, 0.5);
}

TEST_F(Video, ThatReachesTheVerdictGoesOnForTwoSeconds) {
  desk.run(command("end.gif", {"--from", "898", "--to", "99999"}, decided_log()));
  EXPECT_EQ(streams_of(folder / "end.gif"), "gif,128,72,41\n");
}

TEST_F(Video, ThatFailsSaysWhyAndKeepsTheEarlierFile) {
  folder.write("clip.mp4", "earlier");
  const auto expect_failure = [&](const Arguments& options, const Arguments& environment,
                                  const std::string& cause) {
    expect_one_line(run_program(command("clip.mp4", options), environment), 1, cause);
    expect_only_the_earlier_file();
  };
  expect_failure({}, with_tools_alone(), "apt install ffmpeg");
  expect_failure({}, {}, "xvfb-run");
  expect_failure({"--from", "1801"}, desk.environment(), "from 0 to 1800");
  expect_failure({"--follow", "Ada"}, desk.environment(), "try Cog, Gizmo, Rivet, Widget");
  expect_failure({}, with_ffmpeg("echo Unknown encoder >&2; exit 1"), "Unknown encoder");
  expect_failure({}, with_ffmpeg("exit 0"), "ended early");
  // The second pass, which has written a part of its file.
  expect_failure({"--to", "3"}, with_ffmpeg(R"(case "$*" in *pipe:0*) exec /bin/cat >/dev/null; esac
                                               for last; do :; done; echo half >"$last"
                                               echo No space left >&2; exit 1)"),
                 "No space left");
}

TEST_F(Video, ThatIsInterruptedKeepsTheEarlierFile) {
  folder.write("clip.mp4", "earlier");
  Process renderer{command("clip.mp4", {"--verbose"}), with_ffmpeg("exec /bin/sleep 600")};
  ASSERT_TRUE(eventually([&] { return renderer.errors().find("at 0%") != std::string::npos; }));
  renderer.signal(SIGTERM);
  EXPECT_EQ(renderer.wait(), 1);
  expect_only_the_earlier_file();
}

TEST(VideoCall, ThatIsWrongGivesStatusTwo) {
  for (const Arguments& words : {Arguments{"a.fracaslog", "--video", "a.avi"},
                                 {"--video", "a.mp4"},
                                 {"a.fracaslog", "--from", "3"},
                                 {"a.fracaslog", "--video", "a.mp4", "--from", "3", "--to", "2"},
                                 {"a.fracaslog", "--video", "a.mp4", "--size", "101x100"}}) {
    EXPECT_EQ(run_program(command_of("fracas", words)).status, 2) << words.back();
  }
}

std::filesystem::path clips_of(const Desk& desk) { return desk.data() / "../../../Videos/Fracas"; }

TEST(Viewer, SavesTheMarkedPartAsALogAndAsAGif) {
  const Desk desk;
  create_directories(desk.data());
  Game game{desk, {decided_log(), "--tick", "100"}};
  ASSERT_TRUE(game.shows("Replay"));
  game.keys({"i", "period", "period", "period", "o", "c"});
  ASSERT_TRUE(game.shows("Save a clip") && game.choose("Log", "Right"));
  ASSERT_TRUE(game.says("Saved among your replays"));
  const auto log = desk.data() / "replays/format-1-rules-1 from 0.01.fracaslog";
  EXPECT_THAT(replay_output({"info", log, "--json"}),
              testing::AllOf(HasSubstr(R"("first_tick":100)"), HasSubstr(R"("ticks":103)")));

  game.keys({"c"});
  ASSERT_TRUE(game.shows("Save a clip") && game.choose("GIF", "Right") && game.says("Saved /"));
  EXPECT_EQ(streams_of(clips_of(desk) / "format-1-rules-1 from 0.01.gif"), "gif,640,360,2\n");
}

TEST(Viewer, JumpsToTheLastHighlightAndShowsTheResult) {
  const Desk desk;
  Game game{desk, {decided_log(), "--tick", "1"}};
  ASSERT_TRUE(game.says(" highlights"));
  game.keys({"Prior"});
  ASSERT_TRUE(game.says(": The finish"));
  game.keys({"End"});
  EXPECT_TRUE(game.shows("Result"));
}

TEST(Viewer, HasButtonsForTheStartAndTheEndBesideThoseThatStep) {
  const Desk desk;
  Game game{desk, {decided_log(), "--tick", "100"}};
  ASSERT_TRUE(game.shows("Replay"));
  for (const auto& [button, tick] : {std::pair{1, 99}, {0, 0}, {3, 1}, {4, 900}}) {
    game.click(25 + 26 * button, 314);
    EXPECT_TRUE(game.says(fmt::format("paused at tick {}\n", tick))) << button;
  }
}

TEST(Replays, AreRenamedAndDeletedOnlyAfterAQuestion) {
  const Desk desk;
  const auto folder = desk.data() / "logs";
  ASSERT_TRUE(write_file(folder / "20310405-183000-tiny.fracaslog", bytes_of(decided_log())));
  Game game{desk, {"--name", "Ada"}};
  ASSERT_TRUE(game.shows("Title") && game.choose("Replays") && game.shows("Replays"));
  ASSERT_TRUE(game.choose("Rename", "Right") && game.says("focus on [Title]"));
  game.enter("The final");
  ASSERT_TRUE(game.shows("Replays"));
  EXPECT_THAT(names_in(folder), ElementsAre("The final.fracaslog"));

  ASSERT_TRUE(game.choose("Delete", "Right") && game.shows("Delete this replay?"));
  ASSERT_TRUE(game.choose("Keep it") && game.shows("Replays"));
  EXPECT_THAT(names_in(folder), ElementsAre("The final.fracaslog"));
  ASSERT_TRUE(game.choose("Delete", "Right") && game.shows("Delete this replay?"));
  ASSERT_TRUE(game.choose("Delete it", "Right") && game.shows("Replays"));
  EXPECT_THAT(names_in(folder), ElementsAre());
}

// With no ffmpeg, as a video of the usual size takes minutes on a slow machine.
TEST(Results, SaveTheBestMomentAndSayHowToGetItsVideo) {
  const ScratchFolder folder;
  folder.write("pack/pack.toml", fmt::format("extends = '{}'\n[rules]\nscore_limit = 3\n"
                                             "results_time = '120 s'\n",
                                             yard_pack()));
  const Desk desk;
  const auto starter = folder.write(
      "fracas",
      fmt::format("#!/bin/sh\nPATH=/nowhere exec '{}' \"$@\"\n", built_program("fracas").string()));
  permissions(starter, std::filesystem::perms::owner_all);
  Game game{desk, {"--pack", folder / "pack", "--bots", "0", "--name", "Ada"}, starter};
  ASSERT_TRUE(game.plays("yard"));
  game.keys({"e"});
  ASSERT_TRUE(game.shows("Results") && game.reach("Save best moment", "Left"));
  game.keys({"space"});
  ASSERT_TRUE(game.says("It is among your replays") && game.says("apt install ffmpeg"));
  EXPECT_TRUE(comes_to_pass(desk.data() / "replays", {{"type", "end"}, {"winner", "Ada"}}));
}

}  // namespace
}  // namespace fracas
