// The game's own widgets. ImGui lays them out and takes their input, from mouse, keyboard and
// gamepad alike. Sizes are in pixels of the design, and a width of 0 is all that is left.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "client/screens/gui/text.hpp"

namespace sf {
class Texture;
}

namespace fracas::screens {

inline constexpr float widget_height = 40;

// Keeps apart the widgets of a list's rows, whose labels are the same.
class IdScope {
 public:
  explicit IdScope(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
  explicit IdScope(std::string_view name) : IdScope(std::hash<std::string_view>{}(name)) {}
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

// What every widget starts from: a place that can be pressed, with nothing drawn in it yet.
struct Hotspot {
  Rect area;
  bool pressed = false;
  bool lit = false;  // under the mouse, or in the keyboard's focus
  bool held = false;
};
Hotspot hotspot(std::string_view name, float width, float height);
// A place that takes no input.
Rect blank(float width, float height);

void fill(Rect area, sf::Color colour, float rounding = 10);
void outline(Rect area, sf::Color colour, float rounding = 10);
// Covers the area, and loses what sticks out.
void paint(Rect area, const sf::Texture& picture, float rounding = 0);

// The width of each of `count` widgets that share what is left of a line.
[[nodiscard]] float share_of_line(int count);
[[nodiscard]] float width_left();
// Puts the next widgets, of that width together, at the right end of the last one's line.
void at_right(float width);

enum class Emphasis { plain, chosen, primary, disabled };
enum class Icon { none, back, next, play, pause, step_back, step_on, star };

struct ButtonLook {
  float width = 0;
  float height = widget_height;
  Emphasis emphasis = Emphasis::plain;
  TextSize text_size = TextSize::body;
  Icon icon = Icon::none;    // in place of the label
  std::string_view caption;  // in place of the label, which still names the button
};

// A primary one has the focus when its panel appears.
bool button(std::string_view label, const ButtonLook& look = {});

constexpr Emphasis chosen_if(bool chosen) { return chosen ? Emphasis::chosen : Emphasis::plain; }

// A label at the left of a line, whose widget follows.
void line_label(std::string_view label, float width);

// "< value >". Returns -1, 0 or 1.
int stepper(std::string_view name, std::string_view value, float outer_width = 0);
// The place among `count` that a stepper's answer leads to, going round at the ends.
[[nodiscard]] std::size_t stepped(std::size_t place, int step, std::size_t count);

// Whether it was flipped.
bool toggle(std::string_view name, bool on);

void progress_bar(float share);

struct FieldLook {
  const char* hint = "";
  std::size_t max_bytes = 255;
  float width = 0;
  bool secret = false;
  bool takes_focus = false;  // in this frame
};

// Whether Enter was pressed in it.
bool text_field(std::string_view name, std::string& text, const FieldLook& look = {});

}  // namespace fracas::screens
