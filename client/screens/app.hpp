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

// What the command line asked for.
struct Launch {
  std::variant<std::monostate, PlayRequest, ReplayAt> first_screen;  // else the menu
  std::string name;
};

// Returns when the player quits, or on SIGINT or SIGTERM. It fails if there is no display, or if
// what was asked for can't begin.
[[nodiscard]] Result<> run_app(const Launch& launch);

}  // namespace fracas::screens
