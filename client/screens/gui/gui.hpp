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
  // A gamepad acts as the arrows and Enter, and its right stick scrolls.
  void take(Press press);
  // Down for one frame.
  void tap(sf::Keyboard::Key code);
  void type(char32_t character);
  void point_at(sf::Vector2i pixel);
  // For a gamepad, which has no pointer. The keyboard's focus shows only after an arrow.
  void show_focus();

  // The top of the text field that has the focus, in pixels of the window.
  std::optional<float> focused_field_top() const {
    return field_ ? std::optional{field_->top} : std::nullopt;
  }
  // Gives that field the caret, for input that follows.
  void edit_field();
  // Typing goes to the focused field even if it lacks the caret. Whether the event must wait while
  // the field gets it.
  [[nodiscard]] bool prepares_for(const sf::Event& event);
  // So that the next screen's panels appear afresh, even those of the same name.
  void close_panels();
  // A field that is being edited has its own copy of the text, which would outlive its panel if
  // that closed and opened again between two frames.
  static void stop_editing();

  void begin_frame(sf::Vector2u window_size, float interface_scale, Duration elapsed);
  void end_frame(sf::RenderWindow& window);
  // Whether another frame would look different even without input.
  [[nodiscard]] bool is_restless() const;

  // Pixels of the window to one of the design, which is 1280 x 720.
  float scale() const { return scale_; }
  MenuFonts& fonts() { return fonts_; }
  // For the widget that has the keyboard's focus, straight after ImGui has made it.
  void note_focus(ImGuiID widget, std::string_view label);

 private:
  struct Field {
    ImGuiID id = 0;
    float top = 0;
  };

  void note_field(ImGuiID id);
  void scroll();

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  MenuFonts fonts_;
  float scale_ = 0;
  int frames_to_settle_ = 0;
  std::optional<sf::Keyboard::Key> tapped_;
  std::string clipboard_;
  StandIns stand_ins_;
  ImGuiID focus_ = 0;
  std::optional<Field> field_;  // with the focus, in the newest frame
  bool preparing_ = false;
  bool keeps_caret_ = false;
  int scrolling_ = 0;
};

}  // namespace fracas::screens
