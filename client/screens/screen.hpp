// What fills the window at one time: the menu, a match or a replay.
#pragma once

#include "client/screens/input/control.hpp"
#include "shared/base/time.hpp"

namespace fracas {
struct Pack;
}

namespace fracas::screens {

class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  // Whether it used the press up. The widgets get those that it didn't.
  virtual bool take(Press press) = 0;
  // Many times a second, also while nothing is drawn.
  virtual void update(Instant now) = 0;
  // `elapsed` has passed since the last time.
  virtual void draw(Duration elapsed) = 0;

  // Whether widgets take input now.
  virtual bool shows_widgets() const = 0;
  // Else it is drawn only after input, and twice a second.
  virtual bool is_moving() const = 0;
  // Whether the display should stay on, though nobody touches the keyboard or the mouse.
  virtual bool is_watched() const { return is_moving(); }
  virtual bool shows_cursor() const { return true; }
  // The pack whose music goes with it. Null for the menu's.
  virtual const Pack* pack() const { return nullptr; }
  // The window is being closed. False if the screen asks its player first.
  virtual bool agrees_to_quit() { return true; }
};

}  // namespace fracas::screens
