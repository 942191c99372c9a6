// Dear ImGui on an SFML window: its context, its input and its drawing.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <SFML/System/Vector2.hpp>

#include "client/screens/gui/menu_fonts.hpp"
#include "client/screens/gui/stand_ins.hpp"
#include "client/screens/input/control.hpp"
#include "shared/base/time.hpp"

namespace sf {
class RenderWindow;
}

namespace fracas::screens {

// There is one, as there is one ImGui context.
class Gui {
 public:
  Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  // For widgets, which reach ImGui without an argument too.
  static Gui& current();
  StandIns& stand_ins() { return stand_ins_; }

  // ImGui sees one state of the keys a frame, so after one changes, further input must wait.
  bool can_take_input() const { return frames_to_settle_ == 0; }
  // Keeps input back while a new panel finds its size and its focus.
  void let_settle() { frames_to_settle_ = 3; }
  void note_new_panel();
  // Text, shortcuts and the wheel.
  void take(const sf::Event& event);
  // A gamepad acts as the arrows and Enter.
  void take(Press press);
  void point_at(sf::Vector2i pixel);
  // So that the next screen's panels appear afresh, even those of the same name.
  void close_panels();
  // A field that is being edited has its own copy of the text, which would outlive its panel if
  // that closed and opened again between two frames.
  static void stop_editing();

  void begin_frame(sf::Vector2u window_size, float interface_scale, Duration elapsed);
  void end_frame(sf::RenderWindow& window);
  // Whether another frame would look different even without input.
  bool is_restless() const { return frames_to_settle_ > 0; }

  // Pixels of the window to one of the design, which is 1280 x 720.
  float scale() const { return scale_; }
  MenuFonts& fonts() { return fonts_; }
  // Tells the debug log which widget has the keyboard's focus.
  void note_focus(ImGuiID widget, std::string_view label);

 private:
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  MenuFonts fonts_;
  float scale_ = 0;
  int frames_to_settle_ = 0;
  std::optional<sf::Keyboard::Key> shortcut_;  // down for this frame only
  std::string clipboard_;
  StandIns stand_ins_;
  ImGuiID focus_ = 0;
};

}  // namespace fracas::screens
