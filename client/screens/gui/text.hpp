// Text in the menus. All of it goes through here, so that every script is shaped and nobody's
// name is taken for a format or for an ImGui label.
#pragma once

#include <string_view>

#include "client/screens/gui/menu_fonts.hpp"
#include "client/screens/gui/theme.hpp"
#include "client/view/lettering.hpp"
#include "shared/base/time.hpp"

namespace fracas::screens {

// Pixels of the window for those of the design.
[[nodiscard]] float dp(float length);
[[nodiscard]] ImVec2 dp(float x, float y);

// A rectangle of the window.
struct Rect {
  ImVec2 min;
  ImVec2 max;

  float width() const { return max.x - min.x; }
  float height() const { return max.y - min.y; }
  ImVec2 centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
  Rect grown(float by) const { return {{min.x - by, min.y - by}, {max.x + by, max.y + by}}; }
  Rect lowered(float by) const { return {{min.x, min.y + by}, {max.x, max.y + by}}; }
  // Between two shares of the width.
  Rect strip(float from, float to) const {
    return {{min.x + width() * from, min.y}, {min.x + width() * to, max.y}};
  }
  // Between two shares of the height.
  Rect band(float from, float to) const {
    return {{min.x, min.y + height() * from}, {max.x, min.y + height() * to}};
  }
};

using view::Align;

struct Pen {
  TextSize text_size = TextSize::body;
  sf::Color colour = palette::paper;
  Align align = Align::left;
  bool shadow = false;
};

inline const Pen small_print{TextSize::small, palette::muted};

[[nodiscard]] ImVec2 measure(std::string_view words, TextSize text_size, float wrap_width = 0);

// One line, in the middle of the area's height. One that is too long ends in an ellipsis.
void write_in(Rect area, std::string_view words, const Pen& pen = {});
// Wrapped, from the area's top.
void write_wrapped_in(Rect area, std::string_view words, const Pen& pen = {});

// An item of the panel's whole width, wrapped if it is longer.
void paragraph(std::string_view words, const Pen& pen = {});

}  // namespace fracas::screens
