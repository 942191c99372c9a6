#include "tests/support/server.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace fracas {

RunningServer::RunningServer(std::vector<std::string> arguments,
                             std::vector<std::string> environment)
    : arguments_{std::move(arguments)}, environment_{std::move(environment)} {
  start();
}

std::vector<std::filesystem::path> RunningServer::logs() const { return logs_in(data_ / "logs"); }

Finished RunningServer::admin(const std::vector<std::string>& words) const {
  std::vector<std::string> command{built_program("fracas-server"), "admin", "--data", data()};
  command.insert(command.end(), words.begin(), words.end());
  return run_program(command);
}

bool RunningServer::says(std::string_view text) const {
  return eventually([&] { return process_->errors().find(text) != std::string::npos; });
}

std::optional<int> RunningServer::stop(int signal) {
  process_->signal(signal);
  return process_->wait();
}

void RunningServer::start() {
  std::vector<std::string> command{built_program("fracas-server"), "--bind=127.0.0.1",
                                   "--port=" + std::to_string(port_), "--data=" + data().string()};
  command.insert(command.end(), arguments_.begin(), arguments_.end());
  const auto port = await_port(process_.emplace(command, environment_));
  if (!port) throw std::runtime_error("the server didn't start: " + process_->errors());
  port_ = *port;
}

void RunningServer::start(std::vector<std::string> arguments) {
  arguments_ = std::move(arguments);
  start();
}

std::optional<std::uint16_t> await_port(Process& server) {
  constexpr std::string_view opening = "listening on port ";
  const auto ready = [&] { return server.output().ends_with('\n'); };
  if (!eventually([&] { return ready() || !server.running(); }) || !ready()) return std::nullopt;
  return static_cast<std::uint16_t>(std::stoi(server.output().substr(opening.size())));
}

std::vector<std::filesystem::path> logs_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> logs;
  std::error_code missing;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder, missing}) {
    if (entry.path().extension() == ".fracaslog") logs.push_back(entry.path());
  }
  std::ranges::sort(logs, {}, [](const auto& log) { return last_write_time(log); });
  return logs;
}

}  // namespace fracas
