#include <gtest/gtest.h>
#include <imgui.h>

#include "client/screens/match/countdown_cue.hpp"
#include "client/screens/menu_sounds.hpp"
#include "client/screens/store/settings.hpp"

namespace fracas::screens {
namespace {

using Heard = std::optional<GameSound>;

// How many ticks the sounds that have been started go on for, which tells them apart.
int ticks_until_silent(Mixer& mixer) {
  int ticks = 0;
  for (; mixer.is_sounding(); ++ticks) std::ignore = mix_for(mixer, Ticks{1});
  return ticks;
}

Heard heard_among(Mixer& mixer, std::initializer_list<GameSound> sounds) {
  const int ticks = ticks_until_silent(mixer);
  for (const GameSound sound : sounds) {
    mixer.play(sound);
    if (ticks_until_silent(mixer) == ticks) return sound;
  }
  EXPECT_EQ(ticks, 0) << "another sound";
  return std::nullopt;
}

// Two buttons, each of 100 x 100, one above the other.
class SoundingMenu : public testing::Test {
 protected:
  SoundingMenu() {
    io.IniFilename = nullptr;
    io.DisplaySize = {400, 400};
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    for (const ImGuiKey name : {ImGuiKey_DownArrow, ImGuiKey_Space}) io.KeyMap[name] = name;
    io.Fonts->Build();
    io.MousePos = {300, 300};
    for (int i = 0; i < 3; ++i) EXPECT_EQ(frame(), std::nullopt);
  }

  Heard frame(const char* first_button = "Play") {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("Menu", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    for (const char* name : {first_button, "Quit"}) ImGui::InvisibleButton(name, {100, 100});
    ImGui::End();
    ImGui::EndFrame();
    return heard_among(mixer, {GameSound::move, GameSound::press});
  }

  Heard point_at(float x, float y) {
    io.MousePos = {x, y};
    return frame();
  }

  // All that is heard until it has been let go.
  std::vector<GameSound> tap(bool& is_down) {
    std::vector<GameSound> sounds;
    for (const bool down : {true, true, false, false}) {
      is_down = down;
      if (const Heard sound = frame()) sounds.push_back(*sound);
    }
    return sounds;
  }

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(),
                                                                 ImGui::DestroyContext};
  ImGuiIO& io = ImGui::GetIO();
  Mixer mixer;
  MenuSounds menu_sounds{mixer};
};

TEST_F(SoundingMenu, ThePointerSoundsOnceOnEachWidgetAndAsItClicksOne) {
  EXPECT_TRUE(tap(io.MouseDown[0]).empty());
  EXPECT_EQ(point_at(50, 50), GameSound::move);
  EXPECT_EQ(point_at(55, 55), std::nullopt);
  EXPECT_EQ(point_at(50, 150), GameSound::move);
  EXPECT_EQ(tap(io.MouseDown[0]), std::vector{GameSound::press});
  EXPECT_EQ(point_at(300, 300), std::nullopt);
}

TEST_F(SoundingMenu, AWidgetThatAppearsUnderThePointerIsSilent) {
  EXPECT_EQ(point_at(50, 50), GameSound::move);
  EXPECT_EQ(frame("Back"), std::nullopt);
}

TEST_F(SoundingMenu, KeysSoundAsTheyMoveAndPress) {
  EXPECT_EQ(tap(io.KeysDown[ImGuiKey_DownArrow]), std::vector{GameSound::move});
  EXPECT_EQ(tap(io.KeysDown[ImGuiKey_Space]), std::vector{GameSound::press});
}

TEST(CountdownCue, SoundsEachSecondAndTheStartButNoCountdownThatIsCalledOff) {
  Mixer mixer;
  CountdownCue cue;
  const auto at = [&](Phase phase, int seconds) {
    cue.follow(mixer, phase, seconds);
    return heard_among(mixer, {GameSound::count, GameSound::go});
  };
  EXPECT_EQ(at(Phase::playing, 0), std::nullopt);  // joined late
  EXPECT_EQ(at(Phase::countdown, 3), GameSound::count);
  EXPECT_EQ(at(Phase::waiting, 3), std::nullopt);
  for (const int seconds : {3, 2, 1}) {
    EXPECT_EQ(at(Phase::countdown, seconds), GameSound::count);
    EXPECT_EQ(at(Phase::countdown, seconds), std::nullopt);
  }
  EXPECT_EQ(at(Phase::countdown, 0), std::nullopt);
  EXPECT_EQ(at(Phase::playing, 0), GameSound::go);
  EXPECT_EQ(at(Phase::playing, 0), std::nullopt);
}

TEST(Volume, OfANewPlayerIsThatAtWhichLoudnessIsMeasured) {
  const Settings settings;
  EXPECT_EQ((Volume{settings.volume, settings.music_volume}), Volume{});
}

}  // namespace
}  // namespace fracas::screens
