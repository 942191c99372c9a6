// Turns the events of the window and of the gamepads into presses. It goes by events, so that a tap
// shorter than a frame counts.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <SFML/System/Vector2.hpp>

#include "client/screens/input/bindings.hpp"
#include "client/screens/input/gamepads.hpp"
#include "client/screens/input/pad_input.hpp"

namespace fracas::screens {

// The first two both mean the right stick. They are the axes that settings of release 0.1.0 name.
enum class AimStick { u_v, z_r, none };

// All gamepads work at once. The one that was last pressed is in hand: it aims, rumbles and lends
// its names to the hints.
class Devices {
 public:
  // A key's repeats are no presses. Losing the focus lets go of what was held.
  [[nodiscard]] std::vector<Press> read(const sf::Event& event);
  // For `read`, which may come later.
  [[nodiscard]] std::vector<PadEvent> poll_pads() { return gamepads_.poll(); }
  // A window without the focus ignores gamepads. A button goes by its number if `layout` binds
  // that.
  [[nodiscard]] std::vector<Press> read(const PadEvent& event, const Layout& layout);

  const std::vector<Control>& held() const { return held_; }
  bool focused() const { return focused_; }
  bool pad_was_last() const { return pad_was_last_; }
  // In pixels of the window. None until the mouse has been there.
  std::optional<sf::Vector2i> pointer() const { return pointer_; }
  // In percent. None while the stick rests.
  [[nodiscard]] std::optional<sf::Vector2f> tilt_of(AimStick stick) const;

  // Until one is pressed, the newest. Null if there is none.
  [[nodiscard]] const PadInfo* pad_in_hand() const;
  [[nodiscard]] PadFamily pad_family() const;
  // `strength` is from 0 to 1. A pad that lies on the desk, since the keys are in use, keeps still.
  void rumble(float strength, std::chrono::milliseconds duration) const;

 private:
  struct Source {
    PadInput input;
    Control pressed;  // what it holds down
  };

  void set(Control control, bool down, std::vector<Press>& presses);
  void let_go(std::vector<Press>& presses);
  void release_unheld_pad_controls(std::vector<Press>& presses);
  [[nodiscard]] float position_of(PadAxis axis) const;

  Gamepads gamepads_;
  std::map<std::pair<PadId, Control>, Source> sources_;
  std::optional<PadId> last_pad_;
  std::vector<Control> held_;
  std::optional<sf::Vector2i> pointer_;
  bool focused_ = true;
  bool pad_was_last_ = false;
};

}  // namespace fracas::screens
