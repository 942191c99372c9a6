// What a room carries from one match to the next, and through a restart.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "server/room/tally.hpp"

namespace fracas {

struct Evening {
  // Of the next match in the playlist, counted on from lap to lap.
  std::uint64_t position = 0;
  std::string map;  // to play there, in place of the playlist's own
  Tally tally;
  std::map<Digest, Team> fixed_teams;  // by a moderator
  std::string results_of;              // the log of the match whose results are showing
  bool paused = false;                 // by a moderator
  bool starts_now = false;             // whoever is ready or not

  bool operator==(const Evening&) const = default;
};

}  // namespace fracas
