// The best three of a match, on their steps.
#pragma once

#include "client/screens/client.hpp"
#include "client/screens/match/scoreboard.hpp"

namespace fracas::screens {

// `age` is the time since the results appeared, in which the steps rise.
void draw_podium(Client& client, Rect area, const Scores& scores, Duration age);

}  // namespace fracas::screens
