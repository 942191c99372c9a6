// Where a match is to be played, and on what terms.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "shared/base/time.hpp"
#include "shared/reach/invite.hpp"

namespace fracas::screens {

// On a server that this program starts.
struct LocalMatch {
  std::string pack;         // a built-in name or a folder
  std::string map;          // empty plays them in turn
  std::optional<int> bots;  // else as in the settings
  // Opens it to other machines.
  std::optional<std::uint16_t> public_port;
  // In place of a pack: carries on from a moment of a log.
  std::filesystem::path from_log;
  Tick from_tick;
};

struct PlayRequest {
  std::variant<LocalMatch, Destination> place;
  std::string password;
  bool spectate = false;
  // Then a failure to get in ends the program, so that a script sees it.
  bool from_command_line = false;
};

}  // namespace fracas::screens
