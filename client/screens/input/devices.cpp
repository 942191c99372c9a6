#include "client/screens/input/devices.hpp"

#include <algorithm>
#include <cmath>

namespace fracas::screens {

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
    case Event::LostFocus:
      focused_ = false;
      let_go(presses);
      break;
    case Event::GainedFocus:
      focused_ = true;
      break;
    default:
      break;
  }
  return presses;
}

std::vector<Press> Devices::read(const PadEvent& event, const Layout& layout) {
  std::vector<Press> presses;
  if (event.control == Control{}) {
    std::erase_if(sources_, [&](const auto& source) { return source.first.first == event.pad; });
    if (last_pad_ == event.pad) pad_was_last_ = false;
  } else {
    auto& [input, pressed] = sources_[{event.pad, event.control}];
    const bool was_down = input.is_down();
    input.move_to(event.position);
    if (!focused_) input.let_go();
    if (input.is_down() && !was_down) {
      pressed = layout.action_of(event.numbered) ? event.numbered : event.control;
      last_pad_ = event.pad;
      set(pressed, true, presses);
    }
  }
  release_unheld_pad_controls(presses);
  return presses;
}

std::optional<sf::Vector2f> Devices::tilt_of(AimStick stick) const {
  const sf::Vector2f tilt{position_of(PadAxis::right_x), position_of(PadAxis::right_y)};
  if (stick == AimStick::none || std::hypot(tilt.x, tilt.y) < PadInput::to_release)
    return std::nullopt;
  return tilt * 100.F;
}

const PadInfo* Devices::pad_in_hand() const {
  const std::vector<PadInfo>& pads = gamepads_.plugged_in();
  const auto last =
      std::ranges::find_if(pads, [&](const PadInfo& pad) { return pad.id == last_pad_; });
  if (last != pads.end()) return &*last;
  return pads.empty() ? nullptr : &pads.back();
}

PadFamily Devices::pad_family() const {
  const PadInfo* pad = pad_in_hand();
  return pad ? pad->family : PadFamily::xbox_360;
}

void Devices::rumble(float strength, std::chrono::milliseconds duration) const {
  if (pad_was_last_ && focused_) rumble_pad(*last_pad_, strength, duration);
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

void Devices::let_go(std::vector<Press>& presses) {
  for (auto& [place, source] : sources_) source.input.let_go();
  for (const Control control : std::vector{held_}) set(control, false, presses);
}

void Devices::release_unheld_pad_controls(std::vector<Press>& presses) {
  for (const Control control : std::vector{held_}) {
    const auto holds = [&](const auto& source) {
      return source.second.input.is_down() && source.second.pressed == control;
    };
    if (is_on_pad(control) && std::ranges::none_of(sources_, holds)) set(control, false, presses);
  }
}

float Devices::position_of(PadAxis axis) const {
  if (!last_pad_) return 0;
  const auto source = sources_.find({*last_pad_, pad_axis(axis, 1)});
  return source == sources_.end() ? 0 : source->second.input.position();
}

}  // namespace fracas::screens
