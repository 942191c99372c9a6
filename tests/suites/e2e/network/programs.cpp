#include "tests/suites/e2e/network/programs.hpp"

#include <csignal>

namespace fracas {

Finished run_swarm(const Arguments& arguments) {
  return run_program(command_of("fracas-swarm", arguments));
}

Json finish_in_good_order(Crowd& crowd) {
  Json report = crowd.finish();
  EXPECT_EQ(report["playing"], report["players"]) << crowd.parting_words();
  EXPECT_EQ(report["decode_errors"], 0);
  return report;
}

bool players_use(const RunningServer& server, int count, std::string_view transport) {
  return eventually([&] {
    const Json players = admin_json(server, {"players"})["players"];
    return std::ranges::count_if(players, [&](const Json& player) {
             return player.value("transport", "") == transport;
           }) == count;
  });
}

void expect_clean_stop_and_sound_logs(RunningServer& server) {
  EXPECT_EQ(server.stop(SIGTERM), 0);
  EXPECT_THAT(server.logs(), Not(testing::IsEmpty()));
  for (const auto& log : server.logs())
    EXPECT_NO_THROW(std::ignore = replay_output({"verify", log}));
}

}  // namespace fracas
