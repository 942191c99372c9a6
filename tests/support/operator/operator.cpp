#include "tests/support/operator/operator.hpp"

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include <fmt/core.h>

namespace fracas {
namespace {

std::string output_of(const Finished& program) {
  if (program.status != 0) throw std::runtime_error(program.output + program.errors);
  return program.output;
}

}  // namespace

Arguments command_of(std::string_view program, const Arguments& arguments) {
  Arguments command{built_program(program)};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Finished run_server(const Arguments& arguments, const Arguments& environment) {
  return run_program(command_of("fracas-server", arguments), environment);
}

void expect_one_line(const Finished& run, int status, const std::string& cause) {
  EXPECT_EQ(run.status, status);
  EXPECT_EQ(run.output, "");
  EXPECT_THAT(run.errors, HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(run.errors, '\n'), 1) << run.errors;
}

Json admin_json(const RunningServer& server, Arguments words) {
  words.insert(words.begin(), "--json");
  return Json::parse(output_of(server.admin(words)));
}

std::string replay_output(const Arguments& arguments) {
  return output_of(run_program(command_of("fracas-replay", arguments)));
}

Json room_status(const RunningServer& server, const std::string& name) {
  const Json status = admin_json(server, {"status"});
  for (const Json& room : status["rooms"]) {
    if (room["name"] == name) return room;
  }
  return nullptr;
}

bool players_connect(const RunningServer& server, int count) {
  return eventually([&] {
    const Json players = admin_json(server, {"players"})["players"];
    return std::ranges::count_if(
               players, [](const Json& player) { return player["state"] == "playing"; }) == count;
  });
}

bool plays_on(const RunningServer& server, int ticks) {
  const auto tick = [&] { return admin_json(server, {"status"})["rooms"][0]["tick"].get<int>(); };
  const int goal = tick() + ticks;
  return eventually([&] { return tick() >= goal; });
}

std::string refusal_at(const std::string& address, const Arguments& options) {
  Arguments arguments{address, "--players=1", "--seconds=0", "--name=Late"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const Finished swarm = run_program(command_of("fracas-swarm", arguments));
  return swarm.status == 0 ? "" : "refused: " + swarm.errors;
}

bool reaches_phase(const RunningServer& server, const std::string& phase, const std::string& room) {
  return eventually([&] {
    return (room.empty() ? admin_json(server, {"status"})["rooms"][0]
                         : room_status(server, room))["phase"] == phase;
  });
}

void abandon_a_match(const std::string& address, const std::function<bool()>& has_begun) {
  Crowd visitor{address, 1};
  EXPECT_TRUE(eventually(has_begun));
  visitor.finish();
}

std::string house_rules(const ScratchFolder& folder, std::string_view rules) {
  return folder
      .write("house/pack.toml",
             fmt::format("extends = 'arena'\nname = 'house'\n[rules]\n{}", rules))
      .parent_path();
}

Crowd::Crowd(const std::string& address, int players)
    : swarm_{command_of("fracas-swarm", {address, "--players", std::to_string(players),
                                         "--seconds=3600", "--json"})} {
  if (!eventually([&] { return !swarm_.running() || !swarm_.errors().empty(); }) ||
      !swarm_.running()) {
    throw std::runtime_error("the swarm didn't join: " + swarm_.errors());
  }
}

Json Crowd::finish() {
  swarm_.signal(SIGINT);
  swarm_.wait();
  return Json::parse(swarm_.output());
}

std::string Crowd::parting_words() {
  return swarm_.wait() ? swarm_.errors() : "they are still there";
}

}  // namespace fracas
