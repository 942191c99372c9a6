// Virtual pads, through SDL and its mappings.
#include <csignal>

#include <gmock/gmock.h>

#include "client/screens/input/devices.hpp"
#include "client/screens/match/rumble.hpp"
#include "tests/support/pads/virtual_pad.hpp"

namespace fracas::screens {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Pads : public testing::Test {
 protected:
  std::vector<Press> presses() {
    std::vector<Press> all;
    for (const PadEvent& event : devices.poll_pads()) {
      for (const Press press : devices.read(event, layout)) all.push_back(press);
    }
    return all;
  }

  std::vector<Press> after(VirtualPad& pad, PadPart part, bool down) {
    EXPECT_THAT(presses(), IsEmpty());
    pad.set(part, down);
    return presses();
  }

  static auto is_press(Control control, bool down = true) {
    return ElementsAre(Press{control, down});
  }

  Devices devices;
  Layout layout = Layout::default_pad();
};

TEST_F(Pads, OfEveryModelWorkByMeaning) {
  const std::vector controls{pad_a,
                             pad_b,
                             pad_x,
                             pad_y,
                             pad_left_bumper,
                             pad_right_bumper,
                             pad_back,
                             pad_start,
                             pad_left_stick,
                             pad_right_stick,
                             pad_left_trigger,
                             pad_right_trigger,
                             pad_axis(PadAxis::dpad_y, -1),
                             pad_axis(PadAxis::dpad_x, 1),
                             pad_axis(PadAxis::dpad_y, 1),
                             pad_axis(PadAxis::dpad_x, -1),
                             pad_axis(PadAxis::left_x, -1),
                             pad_axis(PadAxis::left_x, 1),
                             pad_axis(PadAxis::right_y, -1),
                             pad_axis(PadAxis::right_y, 1)};
  for (int model = 0; const std::string_view name : pad_model_names) {
    VirtualPad pad{PadModel{model++}};
    for (int part = 0; const Control control : controls) {
      SCOPED_TRACE(testing::Message() << name_of(control) << " of " << name);
      for (const bool down : {true, false})
        EXPECT_THAT(after(pad, PadPart{part}, down), is_press(control, down));
      ++part;
    }
  }
}

TEST_F(Pads, LendTheirOwnNamesToTheHints) {
  const auto labels_of = [&](PadModel model) {
    VirtualPad pad{model};
    after(pad, PadPart::accept, true);
    after(pad, PadPart::accept, false);
    const Layout shown = layout.labelled_for(devices.pad_family());
    return label_of(shown, Action::jump) + ' ' + label_of(shown, Action::attack) + ' ' +
           shown.menu_label();
  };
  EXPECT_EQ(labels_of(PadModel::wired_xbox), "A RT Start");
  EXPECT_EQ(labels_of(PadModel::playstation), "Cross R2 Options");
  EXPECT_EQ(labels_of(PadModel::bluetooth_xbox), "A RT Menu");
  EXPECT_EQ(labels_of(PadModel::switch_pro), "A ZR Plus");
}

TEST_F(Pads, ThatAreUnpluggedLetGoOfWhatNoOtherHolds) {
  VirtualPad staying{PadModel::wired_xbox};
  EXPECT_THAT(after(staying, PadPart::accept, true), is_press(pad_a));
  {
    VirtualPad leaving{PadModel::playstation};
    EXPECT_THAT(after(leaving, PadPart::accept, true), IsEmpty());
    EXPECT_THAT(after(leaving, PadPart::r2, true), is_press(pad_right_trigger));
    EXPECT_EQ(devices.pad_family(), PadFamily::playstation);
  }
  EXPECT_THAT(presses(), is_press(pad_right_trigger, false));
  EXPECT_EQ(devices.pad_family(), PadFamily::xbox_360);
  EXPECT_THAT(after(staying, PadPart::accept, false), is_press(pad_a, false));
}

TEST_F(Pads, WhoseAxesRestAtFullTiltMoveNothing) {
  for (const int end : {-1, 1}) {
    const VirtualPad lamp{PadModel::wired_xbox};
    for (const int tilt : {32'767, 31'000, 32'767}) {
      lamp.set_every_axis(static_cast<std::int16_t>(end * tilt));
      EXPECT_THAT(presses(), IsEmpty());
      EXPECT_FALSE(devices.tilt_of(AimStick::u_v));
    }
  }
}

TEST_F(Pads, PluggedInWithAStickHeldWorkOnceItIsLetGo) {
  VirtualPad pad{PadModel::playstation};
  pad.set(PadPart::stick_left, true);
  EXPECT_THAT(after(pad, PadPart::stick_left, false), IsEmpty());
  EXPECT_THAT(after(pad, PadPart::stick_left, true), is_press(pad_axis(PadAxis::left_x, -1)));
}

TEST_F(Pads, AreIgnoredWithoutTheFocusAndWhatStayedHeldNeedsANewPress) {
  VirtualPad pad{PadModel::wired_xbox};
  after(pad, PadPart::r2, true);
  EXPECT_THAT(devices.read({.type = sf::Event::LostFocus}), is_press(pad_right_trigger, false));
  EXPECT_THAT(after(pad, PadPart::accept, true), IsEmpty());
  EXPECT_THAT(devices.read({.type = sf::Event::GainedFocus}), IsEmpty());
  const PadEvent tremor{devices.pad_in_hand()->id, pad_right_trigger, 0.9F};
  EXPECT_THAT(devices.read(tremor, layout), IsEmpty());
  EXPECT_THAT(after(pad, PadPart::r2, false), IsEmpty());
  EXPECT_THAT(after(pad, PadPart::r2, true), is_press(pad_right_trigger));
}

TEST_F(Pads, AimWithTheRightStickUnderBothOfItsStoredNames) {
  VirtualPad pad{PadModel::bluetooth_xbox};
  after(pad, PadPart::aim_down, true);
  EXPECT_EQ(devices.tilt_of(AimStick::u_v), sf::Vector2f(0, 100));
  EXPECT_EQ(devices.tilt_of(AimStick::z_r), sf::Vector2f(0, 100));
  EXPECT_FALSE(devices.tilt_of(AimStick::none));
}

TEST_F(Pads, KeepAButtonThatTheSettingsNameByItsNumberButNeverLoseStart) {
  const Control eleventh = control_named("Pad 11").value();
  layout.bind(Action::pick, 0, eleventh);
  VirtualPad playstation{PadModel::playstation};
  VirtualPad xbox{PadModel::bluetooth_xbox};
  EXPECT_THAT(after(playstation, PadPart::l3, true), is_press(eleventh));
  EXPECT_THAT(after(xbox, PadPart::start, true), is_press(pad_start));
}

TEST_F(Pads, RumbleOnlyInTheHand) {
  std::vector<int> levels;
  VirtualPad idle{PadModel::wired_xbox};
  VirtualPad held{PadModel::playstation};
  idle.on_rumble = [](std::uint16_t) { ADD_FAILURE(); };
  held.on_rumble = [&](std::uint16_t level) {
    if (level > 0) levels.push_back(level);
  };
  after(held, PadPart::accept, true);
  devices.rumble(1, std::chrono::milliseconds{100});
  std::ignore = devices.read(sf::Event{.type = sf::Event::MouseMoved});
  devices.rumble(0.5F, std::chrono::milliseconds{100});
  EXPECT_THAT(levels, ElementsAre(65'535));
}

TEST_F(Pads, LeaveTheSignalsToTheGame) {
  for (const int number : {SIGINT, SIGTERM}) {
    const auto before = std::signal(number, SIG_DFL);
    EXPECT_TRUE(before == SIG_DFL || before == SIG_IGN);
  }
}

TEST(PadInput, AtItsThresholdDoesNotChatter) {
  PadInput input;
  for (const auto& [position, down] :
       {std::pair{0.F, false}, {0.44F, false}, {0.46F, true}, {0.44F, true}, {0.29F, false}}) {
    input.move_to(position);
    EXPECT_EQ(input.is_down(), down) << position;
  }
}

TEST(Rumble, TellsOfWhatBefallsThePlayerAndMostOfADefeat) {
  const Party own{.entity = EntityId{1}, .player = PlayerId{1}};
  const Party rival{.entity = EntityId{2}, .player = PlayerId{2}};
  const Party monster{.entity = EntityId{3}};
  const auto felt = [&](Outcomes outcomes) {
    return rumble_in({.own = Player{.character = own.entity}, .outcomes = std::move(outcomes)});
  };
  const Outcome hit{.type = OutcomeType::hit, .actor = rival, .target = own};
  const Outcome fall{.type = OutcomeType::defeat, .actor = rival, .target = own};
  const Outcome win{.type = OutcomeType::defeat, .actor = own, .target = rival};
  EXPECT_TRUE(felt({win}));
  EXPECT_GT(felt({hit}), felt({win}));
  EXPECT_GT(felt({hit, fall, win}), felt({hit}));
  EXPECT_FALSE(felt({{.type = OutcomeType::hit, .actor = own, .target = rival},
                     {.type = OutcomeType::defeat, .actor = own, .target = monster}}));
  EXPECT_FALSE(rumble_in({.outcomes = {hit}}));
}

}  // namespace
}  // namespace fracas::screens
