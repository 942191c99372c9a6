// The game's window, from opening to closing.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "client/screens/match/play_request.hpp"

namespace fracas::screens {

struct ReplayAt {
  std::filesystem::path log;
  Tick tick;
};

// The Join page, which says what is wrong with it.
struct BrokenLink {
  std::string text;
};

// What the command line asked for.
struct Launch {
  std::variant<std::monostate, PlayRequest, ReplayAt, BrokenLink> first_screen;  // else the menu
  std::string name;
  std::vector<ServerAddress> hubs;
};

// Returns when the player quits, or on SIGINT or SIGTERM. It fails if there is no display, or if
// what was asked for can't begin.
[[nodiscard]] Result<> run_app(const Launch& launch);

}  // namespace fracas::screens
