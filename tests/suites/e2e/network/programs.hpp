// What the network tests ask of the real programs.
#pragma once

#include "tests/support/operator/operator.hpp"

namespace fracas {

[[nodiscard]] Finished run_swarm(const Arguments& arguments);

// Ends a crowd's play, expects all to be playing with no decode error, and returns their report.
Json finish_in_good_order(Crowd& crowd);

// Waits until the server sends to that many players by "udp" or "tcp".
[[nodiscard]] bool players_use(const RunningServer& server, int count, std::string_view transport);

// Stops the server, and expects a clean exit and logs that re-simulate exactly.
void expect_clean_stop_and_sound_logs(RunningServer& server);

}  // namespace fracas
