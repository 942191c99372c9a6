#include <set>

#include <gmock/gmock.h>

#include "client/screens/input/devices.hpp"
#include "client/screens/match/input_mapper.hpp"

namespace fracas::screens {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Keys = sf::Keyboard;

sf::Event key_event(sf::Event::EventType type, Keys::Key code) {
  sf::Event event{};
  event.type = type;
  event.key = {};
  event.key.code = code;
#if SFML_VERSION_MINOR >= 6
  event.key.scancode = Keys::Scan::Unknown;
#endif
  return event;
}

TEST(Controls, EachHasANameOfItsOwnThatReadsBack) {
  const std::vector<std::string> names = control_names();
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
  for (const std::string& name : names) {
    const Control control = control_named(name).value();
    EXPECT_EQ(control_named(name_of(control)), control) << name;
  }
  for (int code = 0; code < Keys::KeyCount; ++code) {
    EXPECT_NE(name_of({Device::keyboard, code}), "") << code;
  }
  EXPECT_EQ(control_named("left SHIFT"), key(Keys::LShift));
  EXPECT_EQ(control_named("Down"), key(Keys::Down));
  EXPECT_EQ(control_named("Pad RT"), pad_right_trigger);
}

TEST(Bindings, AControlDoesOneThingOnly) {
  Layout layout = Layout::default_keys();
  layout.bind(Action::pick, 1, key(Keys::Space));
  EXPECT_EQ(layout.action_of(key(Keys::Space)), Action::pick);
  EXPECT_EQ(layout[Action::jump], Slots{});
  EXPECT_EQ(layout.action_of(Control{}), std::nullopt);
}

TEST(Bindings, AnActionIsMissedOnlyIfItHasAControlByDefault) {
  Layout layout = Layout::default_pad();
  EXPECT_THAT(unbound_titles(layout, Layout::default_pad()), IsEmpty());
  layout.bind(Action::chat, 0, pad_b);
  layout.bind(Action::chat, 1, pad_a);
  EXPECT_THAT(unbound_titles(layout, Layout::default_pad()), ElementsAre("Pick up"));
}

TEST(Devices, ARepeatIsNoPress) {
  Devices devices;
  const sf::Event down = key_event(sf::Event::KeyPressed, Keys::Left);
  EXPECT_THAT(devices.read(down), ElementsAre(Press{key(Keys::Left), true}));
  EXPECT_THAT(devices.read(down), IsEmpty());
}

TEST(Devices, LosingTheFocusLetsGo) {
  Devices devices;
  EXPECT_EQ(devices.read(key_event(sf::Event::KeyPressed, Keys::Left)).size(), 1);
  EXPECT_THAT(devices.read({.type = sf::Event::LostFocus}),
              ElementsAre(Press{key(Keys::Left), false}));
}

class InputMapping : public testing::Test {
 protected:
  static constexpr SkillId bolt{0};
  static constexpr SkillId whirlwind{1};
  static constexpr SkillId beam{2};

  InputMapping() {
    pack.player_kind = KindId{0};
    pack.kinds = {{.motion = Walk{.jumps = 2}, .weapons = {bolt}, .second_skill = whirlwind}};
    pack.skills = {{.effect = Shot{}}, {.effect = Area{}}, {.effect = Beam{}}};
    scene.own = Player{.skills = 0b011};
    after(std::chrono::seconds{1});
  }

  void press(Control control) { mapper.press(control, settings, pack); }
  void tap(Control control) {
    press(control);
    mapper.release(control);
  }
  Controls after(Duration time = std::chrono::milliseconds{20}) {
    return mapper.steer(now += time, pack, scene);
  }

  Pack pack;
  Scene scene;
  Settings settings;
  InputMapper mapper;
  Instant now;
};

TEST_F(InputMapping, ATapBetweenTwoFramesLastsForATick) {
  tap(key(Keys::Space));
  EXPECT_TRUE(after(std::chrono::milliseconds{1}).jump);
  EXPECT_TRUE(after(std::chrono::milliseconds{15}).jump);
  EXPECT_FALSE(after(std::chrono::milliseconds{2}).jump);
}

TEST_F(InputMapping, TwoTapsInOneFrameAreTwoJumps) {
  tap(key(Keys::Space));
  tap(key(Keys::Space));
  for (const bool expected : {true, false, true, false, false}) EXPECT_EQ(after().jump, expected);
}

TEST_F(InputMapping, TheLaterOfTwoOppositeKeysWins) {
  press(key(Keys::A));
  press(key(Keys::Right));
  EXPECT_EQ(after().direction.x, 1);
  mapper.release(key(Keys::Right));
  EXPECT_EQ(after().direction.x, -1);
}

TEST_F(InputMapping, ASecondKeyForTheSameWayNeverInterruptsIt) {
  press(key(Keys::A));
  EXPECT_EQ(after().direction.x, -1);
  tap(key(Keys::Left));
  for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(after().direction.x, -1);
}

TEST_F(InputMapping, UpJumpsUnlessThatIsTurnedOff) {
  tap(key(Keys::W));
  EXPECT_TRUE(after().jump);
  EXPECT_FALSE(after().jump);
  settings.up_jumps = false;
  tap(key(Keys::W));
  EXPECT_FALSE(after().jump);
}

TEST_F(InputMapping, TheJumpKeyAttacksWhereNobodyJumps) {
  pack.kinds[0].motion = Fly{};
  press(key(Keys::Space));
  EXPECT_EQ(after().attack, bolt);
}

TEST_F(InputMapping, ANewWeaponIsTakenInHandAndSwitchingGoesRound) {
  scene.own->skills = 0b111;
  press(mouse(sf::Mouse::Left));
  EXPECT_EQ(after().attack, beam);
  tap(key(Keys::Q));
  EXPECT_EQ(after().attack, bolt);
  tap(key(Keys::Q));
  EXPECT_EQ(after().attack, beam);
  scene.own->skills = 0b011;
  EXPECT_EQ(after().attack, bolt);
}

TEST_F(InputMapping, AWeaponKeepsItsNumberWhicheverOthersAreHeld) {
  const SkillId bomb{3};
  pack.skills.push_back({.effect = Shot{}});
  pack.kinds.push_back({.grants = beam});
  pack.kinds.push_back({.grants = bomb});
  scene.own->skills = 0b1011;
  press(mouse(sf::Mouse::Left));
  EXPECT_EQ(after().attack, bomb);
  tap(key(Keys::Num1));
  EXPECT_EQ(after().attack, bolt);
  for (const auto lacking : {Keys::Num2, Keys::Num9}) tap(key(lacking));
  EXPECT_EQ(after().attack, bolt);
  tap(key(Keys::Num3));
  EXPECT_EQ(after().attack, bomb);

  settings.bindings.keys.bind(Action::weapon_3, 0, key(Keys::V));
  EXPECT_THAT(mapper.key_names(settings.bindings.keys).weapons, ElementsAre("1", "", "2", "V"));
}

TEST_F(InputMapping, AnOnlyWeaponShowsNoNumber) {
  EXPECT_THAT(mapper.key_names(settings.bindings.keys).weapons, IsEmpty());
}

TEST_F(InputMapping, AHeldDeedEndsWithItsOccasionAndADirectionGoesOn) {
  const Occasion playing{1, Phase::playing};
  const std::vector held{mouse(sf::Mouse::Left), key(Keys::W), key(Keys::E), key(Keys::Tab)};
  for (const std::vector<Occasion>& occasions : std::vector<std::vector<Occasion>>{
           {playing, {2, Phase::playing}},
           {{1, Phase::waiting}, {1, Phase::countdown}},
           {{1, Phase::countdown}, playing},
           {playing, {1, Phase::playing, true}, playing},
           {playing, {1, Phase::results, true}, {2, Phase::playing}}}) {
    mapper.follow(occasions.front(), {}, settings.bindings);
    for (const Control control : held) press(control);
    mapper.follow(occasions.front(), held, settings.bindings);
    EXPECT_EQ(after().attack, bolt);
    for (const Occasion occasion : occasions) mapper.follow(occasion, held, settings.bindings);
    const Controls controls = after();
    EXPECT_EQ(controls.attack, SkillId::none);
    EXPECT_FALSE(controls.jump || controls.pick);
    EXPECT_EQ(controls.direction.y, -1);
    EXPECT_TRUE(mapper.held()[Action::scores]);
  }
}

TEST_F(InputMapping, APressStraightAfterTheMenuCounts) {
  mapper.follow({.widgets = true}, {}, settings.bindings);
  press(mouse(sf::Mouse::Left));
  mapper.follow({}, {}, settings.bindings);
  for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(after().attack, bolt);
}

class HookMapping : public InputMapping {
 protected:
  static constexpr SkillId hook{3};

  HookMapping() {
    pack.kinds[0].hook = hook;
    pack.skills.push_back({.effect = Hook{}});
    scene.own->skills = 0b1011;
  }
};

TEST_F(HookMapping, TheRightButtonHoldsTheHookAndTheSecondSkillHasItsOwnKey) {
  press(mouse(sf::Mouse::Right));
  EXPECT_TRUE(after().hook);
  EXPECT_EQ(after().attack, SkillId::none);
  press(key(Keys::F));
  EXPECT_EQ(after().attack, whirlwind);
  mapper.release(mouse(sf::Mouse::Right));
  EXPECT_FALSE(after().hook);
}

TEST_F(HookMapping, TheHookIsNeverTakenInHand) {
  press(mouse(sf::Mouse::Left));
  EXPECT_EQ(after().attack, bolt);
  tap(key(Keys::Q));
  EXPECT_EQ(after().attack, bolt);
  scene.own->skills = 0b1000;
  EXPECT_EQ(after().attack, SkillId::none);
  EXPECT_TRUE(mapper.aims(pack));
  scene.own->skills = 0b1100;
  EXPECT_EQ(after().attack, beam);
}

TEST_F(HookMapping, WithoutAnAimItIsCastUpwardAndAhead) {
  scene.own->character = EntityId{1};
  scene.entities = {{.id = EntityId{1}, .flags = EntityFlags::faces_left}};
  press(pad_left_trigger);
  const Vec way = along(std::get<Angle>(after().aim), pixels(10));
  EXPECT_LT(way.x, Fixed{});
  EXPECT_LT(way.y, Fixed{});
}

TEST_F(InputMapping, WithBothButtonsHeldTheWeaponFiresWhileTheSecondSkillCools) {
  press(mouse(sf::Mouse::Left));
  press(mouse(sf::Mouse::Right));
  EXPECT_EQ(after().attack, whirlwind);
  scene.own->ready_at[1] = Tick{60};
  EXPECT_EQ(after().attack, bolt);
}

}  // namespace
}  // namespace fracas::screens
