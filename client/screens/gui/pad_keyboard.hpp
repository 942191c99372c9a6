// Keys on the screen, with which a gamepad types into any text field.
#pragma once

#include "client/screens/input/control.hpp"

namespace fracas::screens {

class Gui;

class PadKeyboard {
 public:
  explicit PadKeyboard(Gui& gui) : gui_(gui) {}

  // A on a field opens it. Whether it used the press up.
  bool take(Control control);
  // After the field's own panel. It closes when no field has the focus.
  void draw(PadFamily family);

 private:
  [[nodiscard]] char character_at(int row, int column) const;
  void draw_key(int row, int column) const;

  Gui& gui_;
  bool open_ = false;
  bool shifted_ = false;
  int row_ = 1;
  int column_ = 0;
};

}  // namespace fracas::screens
