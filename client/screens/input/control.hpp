// Whatever can be pressed: a key, a mouse button, a notch of the wheel, or a gamepad's button or
// the direction of one of its sticks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <SFML/Window/Event.hpp>

namespace fracas::screens {

enum class Device { none, keyboard, mouse, wheel, pad_button, pad_axis };

struct Control {
  Device device = Device::none;
  int code = 0;

  constexpr auto operator<=>(const Control&) const = default;
};

enum class PadAxis {
  left_x,
  left_y,
  left_trigger,
  right_trigger,
  right_x,
  right_y,
  dpad_x,
  dpad_y
};

// Decides what is printed on a gamepad's buttons. One that is unknown counts as an Xbox 360's.
enum class PadFamily { xbox_360, xbox, playstation, nintendo };

// Where SFML has scancodes, a key is a place on the keyboard, named after the US layout.
constexpr Control key(sf::Keyboard::Key code) { return {Device::keyboard, code}; }
constexpr Control mouse(sf::Mouse::Button button) { return {Device::mouse, button}; }
constexpr Control wheel(int direction) { return {Device::wheel, direction > 0 ? 0 : 1}; }
constexpr Control pad_button(int number) { return {Device::pad_button, number}; }
// Right and down are positive, and so is a pulled trigger.
constexpr Control pad_axis(PadAxis axis, int direction) {
  return {Device::pad_axis, static_cast<int>(axis) * 2 + (direction > 0 ? 1 : 0)};
}

// A gamepad's controls go by their meaning, whatever numbers it reports, and have an Xbox's names.
inline constexpr Control pad_a = pad_button(0);
inline constexpr Control pad_b = pad_button(1);
inline constexpr Control pad_x = pad_button(2);
inline constexpr Control pad_y = pad_button(3);
inline constexpr Control pad_left_bumper = pad_button(4);
inline constexpr Control pad_right_bumper = pad_button(5);
inline constexpr Control pad_back = pad_button(6);
inline constexpr Control pad_start = pad_button(7);
inline constexpr Control pad_guide = pad_button(8);
inline constexpr Control pad_left_stick = pad_button(9);  // pressed in
inline constexpr Control pad_right_stick = pad_button(10);
inline constexpr Control pad_left_trigger = pad_axis(PadAxis::left_trigger, 1);
inline constexpr Control pad_right_trigger = pad_axis(PadAxis::right_trigger, 1);
// A settings file may also name a button by the pad's own number for it, from "Pad 11" up.
inline constexpr int first_numbered_button = 11;
// These have no number: the share button, four paddles and the touchpad.
inline constexpr int first_extra_button = 32;

// -1 or 1 for the left stick or the D-pad, pushed that way; else 0.
[[nodiscard]] int pad_step_x(Control control);
[[nodiscard]] int pad_step_y(Control control);

constexpr bool is_on_pad(Control control) {
  return control.device == Device::pad_button || control.device == Device::pad_axis;
}

// These open the menu, so they can't be bound to anything else.
constexpr bool opens_menu(Control control) {
  return control == key(sf::Keyboard::Escape) || control == pad_start;
}

constexpr bool goes_back(Control control) { return opens_menu(control) || control == pad_b; }

struct Press {
  Control control;
  bool down = true;

  constexpr bool operator==(const Press&) const = default;
};

// The key of a key event, by its place if SFML can tell.
[[nodiscard]] Control key_of(const sf::Event::KeyEvent& event);

// As the settings file spells it, such as "W", "Mouse left" or "Pad A".
[[nodiscard]] std::string name_of(Control control);
// As it is printed on the device: "Z" for the key named "W" on a French keyboard, and "R2" for
// "Pad RT" on a PlayStation pad.
[[nodiscard]] std::string label_of(Control control, PadFamily family);
// In any letter case.
[[nodiscard]] std::optional<Control> control_named(std::string_view name);
[[nodiscard]] std::vector<std::string> control_names();

}  // namespace fracas::screens
