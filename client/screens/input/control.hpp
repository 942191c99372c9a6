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

  constexpr bool operator==(const Control&) const = default;
};

// Where SFML has scancodes, a key is a place on the keyboard, named after the US layout.
constexpr Control key(sf::Keyboard::Key code) { return {Device::keyboard, code}; }
constexpr Control mouse(sf::Mouse::Button button) { return {Device::mouse, button}; }
constexpr Control wheel(int direction) { return {Device::wheel, direction > 0 ? 0 : 1}; }
constexpr Control pad_button(int number) { return {Device::pad_button, number}; }
constexpr Control pad_axis(sf::Joystick::Axis axis, int direction) {
  return {Device::pad_axis, axis * 2 + (direction > 0 ? 1 : 0)};
}

inline constexpr Control pad_a = pad_button(0);
inline constexpr Control pad_b = pad_button(1);
inline constexpr Control pad_x = pad_button(2);
inline constexpr Control pad_y = pad_button(3);
inline constexpr Control pad_left_bumper = pad_button(4);
inline constexpr Control pad_right_bumper = pad_button(5);
inline constexpr Control pad_back = pad_button(6);
inline constexpr Control pad_start = pad_button(7);
inline constexpr Control pad_left_stick = pad_button(9);  // pressed in
inline constexpr Control pad_right_stick = pad_button(10);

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
// As it is printed on this keyboard: "Z" for the key named "W" on a French one.
[[nodiscard]] std::string label_of(Control control);
// In any letter case.
[[nodiscard]] std::optional<Control> control_named(std::string_view name);
[[nodiscard]] std::vector<std::string> control_names();

}  // namespace fracas::screens
