// The server's best ratings, its best times on this map, and the player's own.
#pragma once

#include "client/link/link.hpp"

namespace fracas::screens {

// Returns whether the page stays. It asks the server when it appears.
bool draw_leaderboard(Link& link);

}  // namespace fracas::screens
