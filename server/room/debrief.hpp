// What a room sends at a verdict, for the results: the last seconds, and how each person played.
#pragma once

#include <string>

#include "server/room/running_match.hpp"
#include "server/room/seats.hpp"

namespace fracas {

// `finale` may be empty.
void send_debrief(Seats& seats, const RunningMatch& match, std::string finale);

}  // namespace fracas
