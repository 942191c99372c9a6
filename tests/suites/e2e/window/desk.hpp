// A virtual screen with a keyboard and a mouse, and the real game's windows on it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/display.hpp"

namespace fracas {

// Small and slow, as the processor does the drawing.
inline constexpr std::string_view frugal_settings =
    "window_width = 640\nwindow_height = 360\nframe_limit = 20\n";

// The folder of a small mode, in which nothing happens unless the player does it.
[[nodiscard]] std::string yard_pack();

class Desk {
 public:
  explicit Desk(int width = 640, int height = 360);

  // Throws if it fails.
  std::string run(std::vector<std::string> command) const;
  void xdotool(const std::vector<std::string>& words) const;
  std::vector<std::string> environment() const;
  // Such as "pc+fr", and the keys that differ from it, in XKB's words.
  void plug_in_keyboard(std::string_view layout, std::string_view keys = "") const;
  std::filesystem::path settings_file() const { return home_ / ".config/fracas/settings.toml"; }
  const std::string& display() const { return display_.name(); }
  const std::filesystem::path& home() const { return home_.path(); }
  std::filesystem::path data() const { return home_ / ".local/share/fracas"; }

 private:
  VirtualDisplay display_;
  ScratchFolder home_;
};

// The game, followed through what it says with --verbose.
class Game {
 public:
  Game(const Desk& desk, const std::vector<std::string>& arguments,
       const std::filesystem::path& program = built_program("fracas"));
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  // Waits for a line with that text, later than the last that was waited for.
  [[nodiscard]] bool says(std::string_view text);
  // Waits until it has a character and has drawn that pack's world, in either order.
  [[nodiscard]] bool plays(std::string_view pack);
  // Waits for a panel of that name, or the world of a pack.
  [[nodiscard]] bool shows(std::string_view name);

  // Each of these takes the focus first.
  void keys(const std::vector<std::string>& names) const;
  void type(const std::string& text) const;
  void enter(const std::string& line) const;
  void hold(const std::string& key) const;
  void release(const std::string& key) const;
  void click(int x, int y, int button = 1) const;
  // Goes through the widgets of a new panel with that key, to the one with that label.
  [[nodiscard]] bool reach(std::string_view label, const std::string& key = "Down");
  [[nodiscard]] bool reach(std::string_view label, const std::function<void()>& move_on);
  // The same, and presses it.
  [[nodiscard]] bool choose(std::string_view label, const std::string& key = "Down");

  Process& process() { return process_; }

 private:
  void xdotool(const std::vector<std::string>& words) const;

  const Desk& desk_;
  Process process_;
  std::string window_;
  std::size_t heard_ = 0;
};

}  // namespace fracas
