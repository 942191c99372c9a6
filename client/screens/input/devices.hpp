// Turns the window's events into presses. It goes by events and never polls, so that a tap shorter
// than a frame counts.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include <SFML/System/Vector2.hpp>

#include "client/screens/input/control.hpp"

namespace fracas::screens {

// The axes of the stick that aims. Most gamepads have it on U and V.
enum class AimStick { u_v, z_r, none };

class Devices {
 public:
  // A key's repeats are no presses. Losing the focus or a gamepad lets go of what was held, and a
  // window without the focus ignores gamepads.
  [[nodiscard]] std::vector<Press> read(const sf::Event& event);

  const std::vector<Control>& held() const { return held_; }
  bool focused() const { return focused_; }
  bool pad_was_last() const { return pad_was_last_; }
  // In pixels of the window. None until the mouse has been there.
  std::optional<sf::Vector2i> pointer() const { return pointer_; }
  // None while the stick rests.
  [[nodiscard]] std::optional<sf::Vector2f> tilt_of(AimStick stick) const;

 private:
  void set(Control control, bool down, std::vector<Press>& presses);
  void move_axis(const sf::Event::JoystickMoveEvent& move, std::vector<Press>& presses);
  void let_go(bool pad_only, std::vector<Press>& presses);

  std::vector<Control> held_;
  std::array<float, sf::Joystick::AxisCount> axes_{};
  std::optional<sf::Vector2i> pointer_;
  bool focused_ = true;
  bool pad_was_last_ = false;
};

}  // namespace fracas::screens
