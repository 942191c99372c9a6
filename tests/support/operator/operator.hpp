// What an operator has at hand: the programs, and what they print.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/support/server.hpp"

namespace fracas {

using Json = nlohmann::json;
using Arguments = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

[[nodiscard]] Arguments command_of(std::string_view program, const Arguments& arguments);

[[nodiscard]] Finished run_server(const Arguments& arguments, const Arguments& environment = {});
// A refusal: that status, and nothing printed but one line with the cause.
void expect_one_line(const Finished& run, int status, const std::string& cause);

// These two throw unless the program succeeds.
[[nodiscard]] Json admin_json(const RunningServer& server, Arguments words);
[[nodiscard]] std::string replay_output(const Arguments& arguments);

// Null if no such room is open.
[[nodiscard]] Json room_status(const RunningServer& server, const std::string& name);
[[nodiscard]] bool players_connect(const RunningServer& server, int count);
// Whether the match in the first room gets further by that much.
[[nodiscard]] bool plays_on(const RunningServer& server, int ticks);
// What one player who tries to join is told; empty if they get in.
[[nodiscard]] std::string refusal_at(const std::string& address, const Arguments& options = {});

// Whether a room, by default the first, comes to that phase.
[[nodiscard]] bool reaches_phase(const RunningServer& server, const std::string& phase,
                                 const std::string& room = "");
// One player stays until a match has begun, and leaves it.
void abandon_a_match(const std::string& address, const std::function<bool()>& has_begun);

// A pack that changes the arena's rules, in `folder`.
[[nodiscard]] std::string house_rules(const ScratchFolder& folder, std::string_view rules);

// Swarm players who play until they are told to finish.
class Crowd {
 public:
  Crowd(const std::string& address, int players);

  // Their report.
  Json finish();
  // Waits until the server has sent them all away, and returns what they were told.
  std::string parting_words();

 private:
  Process swarm_;
};

}  // namespace fracas
