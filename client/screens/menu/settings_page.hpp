// Settings, from the title or from within a match. Each change is saved at once.
#pragma once

#include <optional>
#include <string>

#include "client/screens/client.hpp"
#include "client/screens/menu/bindings_editor.hpp"

namespace fracas::screens {

class SettingsPage {
 public:
  explicit SettingsPage(Client& client) : client_(client), name_(client.player_name()) {}

  // Whether it used the press up, to change an action's controls.
  bool take(Control control);
  // Returns whether the page stays.
  bool draw();

 private:
  enum class Tab { general, keys, gamepad };

  void draw_tabs();
  void draw_trouble();
  void draw_general();
  void draw_percent(std::string_view label, int Settings::* field, Range range);
  void draw_switch(std::string_view label, bool Settings::* flag, float width);
  // At the right end of the last one's line.
  void draw_second_switch(std::string_view label, bool Settings::* flag);
  void draw_frame_limit();
  void draw_hubs();
  void draw_gamepad();

  Client& client_;
  Tab tab_ = Tab::general;
  std::optional<BindingsEditor> editor_;  // on the tabs that have one
  std::string name_;
  std::string hubs_;
  std::string hubs_complaint_;
  bool edits_hubs_ = false;
};

}  // namespace fracas::screens
