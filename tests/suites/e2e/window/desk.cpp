#include "tests/suites/e2e/window/desk.hpp"

#include <csignal>
#include <iostream>
#include <stdexcept>

#include <gtest/gtest.h>

#include "shared/platform/files.hpp"

namespace fracas {
namespace {

std::vector<std::string> joined(std::vector<std::string> first,
                                const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

std::string yard_pack() { return fixture("packs/yard"); }

Desk::Desk(int width, int height) : display_(width, height) {
  EXPECT_TRUE(write_file(settings_file(), frugal_settings));
}

std::vector<std::string> Desk::environment() const {
  return {"DISPLAY=" + display_.name(), "HOME=" + home_.path().string(), "SDL_AUDIODRIVER=dummy",
          "LP_NUM_THREADS=0", "MESA_SHADER_CACHE_DISABLE=true"};
}

std::string Desk::run(std::vector<std::string> command) const {
  const Finished finished = run_program(command, environment());
  if (finished.status != 0) throw std::runtime_error(command[0] + " failed: " + finished.errors);
  return finished.output;
}

void Desk::xdotool(const std::vector<std::string>& words) const { run(joined({"xdotool"}, words)); }

void Desk::plug_in_keyboard(std::string_view layout, std::string_view keys) const {
  const std::string keymap = fmt::format(
      R"(xkb_keymap {{ xkb_keycodes {{ include "evdev" }}; xkb_types {{ include "complete" }};
           xkb_compat {{ include "complete" }}; xkb_symbols {{ include "{}" {} }}; }};)",
      layout, keys);
  xdotool({"key", "shift"});  // the keyboard that was last used is the one that gets the map
  run({"xkbcomp", home_.write("keyboard.xkb", keymap), display_.name()});
}

Game::Game(const Desk& desk, const std::vector<std::string>& arguments,
           const std::filesystem::path& program)
    : desk_(desk), process_(joined({program, "--verbose"}, arguments), desk.environment()) {
  if (!says("opened window ")) throw std::runtime_error("no window: " + process_.errors());
  window_ = std::to_string(std::stoul(process_.errors().substr(heard_)));
  xdotool({"windowmove", window_, "0", "0"});  // no window manager places it
}

Game::~Game() {
  process_.signal(SIGCONT);
  process_.signal(SIGTERM);
  EXPECT_EQ(process_.wait(), 0);
  if (testing::Test::HasFailure()) std::cerr << process_.errors();
}

bool Game::says(std::string_view text) {
  std::size_t found = std::string::npos;
  const auto settled = [&] {
    const bool ended = !process_.running();
    found = process_.errors().find(text, heard_);
    return found != std::string::npos || ended;
  };
  if (!eventually(settled) || found == std::string::npos) return false;
  heard_ = found + text.size();
  return true;
}

bool Game::shows(std::string_view name) { return says(fmt::format("showing [{}]", name)); }

bool Game::plays(std::string_view pack) {
  return shows(pack) && eventually([&] {
           return process_.errors().find("playing a character") != std::string::npos;
         });
}

void Game::keys(const std::vector<std::string>& names) const { xdotool(joined({"key"}, names)); }

void Game::type(const std::string& text) const { xdotool({"type", text}); }

void Game::enter(const std::string& line) const {
  type(line);
  keys({"Return"});
}

void Game::hold(const std::string& key) const { xdotool({"keydown", key}); }

void Game::release(const std::string& key) const { xdotool({"keyup", key}); }

void Game::click(int x, int y, int button) const {
  xdotool({"windowraise", window_, "mousemove", "--window", window_, std::to_string(x),
           std::to_string(y), "click", std::to_string(button)});
}

bool Game::reach(std::string_view label, const std::string& key) {
  return reach(label, [&] { keys({key}); });
}

bool Game::reach(std::string_view label, const std::function<void()>& move_on) {
  for (int moves = 0; moves < 30 && says("focus on "); ++moves) {
    if (process_.errors().substr(heard_).starts_with(fmt::format("[{}]", label))) return true;
    move_on();
  }
  return false;
}

bool Game::choose(std::string_view label, const std::string& key) {
  if (!reach(label, key)) return false;
  keys({"Return"});
  return true;
}

void Game::xdotool(const std::vector<std::string>& words) const {
  desk_.xdotool(joined({"windowfocus", window_}, words));
}

}  // namespace fracas
