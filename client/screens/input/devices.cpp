#include "client/screens/input/devices.hpp"

#include <algorithm>
#include <cmath>

namespace fracas::screens {
namespace {

// Out of 100. The gap keeps a stick at the threshold from chattering.
constexpr float tilt_to_press = 45;
constexpr float tilt_to_release = 30;

}  // namespace

std::vector<Press> Devices::read(const sf::Event& event) {
  using Event = sf::Event;
  std::vector<Press> presses;
  switch (event.type) {
    case Event::KeyPressed:
    case Event::KeyReleased:
      set(key_of(event.key), event.type == Event::KeyPressed, presses);
      break;
    case Event::MouseButtonPressed:
    case Event::MouseButtonReleased:
      pointer_ = {event.mouseButton.x, event.mouseButton.y};
      set(mouse(event.mouseButton.button), event.type == Event::MouseButtonPressed, presses);
      break;
    case Event::MouseWheelScrolled:
      if (event.mouseWheelScroll.wheel != sf::Mouse::VerticalWheel) break;
      for (const bool down : {true, false}) {
        set(wheel(event.mouseWheelScroll.delta > 0 ? 1 : -1), down, presses);
      }
      break;
    case Event::MouseMoved:
      pointer_ = {event.mouseMove.x, event.mouseMove.y};
      pad_was_last_ = false;
      break;
    case Event::JoystickButtonPressed:
    case Event::JoystickButtonReleased:
      set(pad_button(static_cast<int>(event.joystickButton.button)),
          focused_ && event.type == Event::JoystickButtonPressed, presses);
      break;
    case Event::JoystickMoved:
      if (focused_) move_axis(event.joystickMove, presses);
      break;
    case Event::JoystickDisconnected:
      let_go(true, presses);
      break;
    case Event::LostFocus:
      focused_ = false;
      let_go(false, presses);
      break;
    case Event::GainedFocus:
      focused_ = true;
      break;
    default:
      break;
  }
  return presses;
}

std::optional<sf::Vector2f> Devices::tilt_of(AimStick stick) const {
  using Pad = sf::Joystick;
  if (stick == AimStick::none) return std::nullopt;
  const sf::Vector2f tilt = stick == AimStick::u_v ? sf::Vector2f{axes_[Pad::U], axes_[Pad::V]}
                                                   : sf::Vector2f{axes_[Pad::Z], axes_[Pad::R]};
  if (std::hypot(tilt.x, tilt.y) < tilt_to_release) return std::nullopt;
  return tilt;
}

void Devices::set(Control control, bool down, std::vector<Press>& presses) {
  if (control == Control{} || down == (std::ranges::count(held_, control) > 0)) return;
  if (down) {
    held_.push_back(control);
    pad_was_last_ = is_on_pad(control);
  } else {
    std::erase(held_, control);
  }
  presses.push_back({control, down});
}

void Devices::move_axis(const sf::Event::JoystickMoveEvent& move, std::vector<Press>& presses) {
  axes_.at(move.axis) = move.position;
  const bool trigger = move.axis == sf::Joystick::Z || move.axis == sf::Joystick::R;
  for (const int direction : {-1, 1}) {
    if (trigger && direction < 0) continue;  // that is where a trigger rests
    const Control control = pad_axis(move.axis, direction);
    const float needed = std::ranges::count(held_, control) > 0 ? tilt_to_release : tilt_to_press;
    set(control, move.position * static_cast<float>(direction) > needed, presses);
  }
}

void Devices::let_go(bool pad_only, std::vector<Press>& presses) {
  axes_ = {};
  for (const Control control : std::vector{held_}) {
    if (!pad_only || is_on_pad(control)) set(control, false, presses);
  }
}

}  // namespace fracas::screens
