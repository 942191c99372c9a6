// What widgets stand on. Each lasts for its scope, and shrinks to fit a small window.
#pragma once

#include <string_view>

#include "client/screens/gui/widgets.hpp"

namespace fracas::screens {

struct PanelLook {
  float width = 480;
  float height = 0;  // 0 fits the content
  // The same point of the panel and of the window meet, as shares of their sizes.
  ImVec2 anchor{0.5F, 0.5F};
  ImVec2 offset;
  ImVec2 padding{28, 22};
  float opacity = 1;  // of the sheet; at 0 there is none
  bool takes_input = true;
  bool takes_keys = true;  // else only the mouse
};

class Panel {
 public:
  Panel(const char* name, const PanelLook& look);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { ImGui::End(); }
};

// A panel in the middle of the window, under a heading that is its name.
class Dialog : public Panel {
 public:
  explicit Dialog(const char* heading, float width = 520, float height = 0);
};

// A sunken part of a panel that scrolls. It leaves `keep_free` of the panel's height below it.
class ScrollBox {
 public:
  ScrollBox(const char* name, float keep_free, float width = 0);
  ScrollBox(const ScrollBox&) = delete;
  ScrollBox& operator=(const ScrollBox&) = delete;
  ~ScrollBox() { ImGui::EndChild(); }
};

// What a line of buttons needs below a scroll box.
inline constexpr float footer_height = widget_height + 12;

// Calls `row` with the number of each of `count` equally high rows that is in view.
template <typename Row>
void visible_rows(std::size_t count, Row row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int number = clipper.DisplayStart; number < clipper.DisplayEnd; ++number) {
      const IdScope scope{static_cast<std::size_t>(number)};
      row(static_cast<std::size_t>(number));
    }
  }
}

// Darkens all that lies behind the panels.
void dim_backdrop(float opacity = 0.6F);

// A line in the lower middle of the window, which takes no input.
void notice(const char* name, std::string_view words, float from_bottom,
            sf::Color colour = palette::paper);
// The same at the top of the window, in front of every panel.
void top_notice(const char* name, std::string_view words, float from_top);

}  // namespace fracas::screens
