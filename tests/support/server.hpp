// The real fracas-server, started by a test on loopback with a data folder of its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/process.hpp"

namespace fracas {

// A test that uses this needs `add_dependencies(NAME_test fracas-server)`.
class RunningServer {
 public:
  // Returns once it listens, on 127.0.0.1 and a free port. Throws what it said if it ended instead.
  explicit RunningServer(std::vector<std::string> arguments = {},
                         std::vector<std::string> environment = {});

  std::uint16_t port() const { return port_; }
  // As the client and the swarm take it.
  std::string address() const { return "127.0.0.1:" + std::to_string(port_); }
  const std::filesystem::path& data() const { return data_.path(); }
  Process& process() { return *process_; }

  // Its event logs, oldest first.
  std::vector<std::filesystem::path> logs() const;
  // Runs `fracas-server admin` with these words.
  Finished admin(const std::vector<std::string>& words) const;
  // Whether that text is among its diagnostics, or comes there in time.
  [[nodiscard]] bool says(std::string_view text) const;

  // Sends the signal and returns the exit status.
  std::optional<int> stop(int signal);
  // After `stop`: starts it on the same port and data, with the same arguments or with new ones.
  void start();
  void start(std::vector<std::string> arguments);

 private:
  std::vector<std::string> arguments_;
  std::vector<std::string> environment_;
  ScratchFolder data_;
  std::uint16_t port_ = 0;
  std::optional<Process> process_;
};

// Waits for the line in which a server names its port. None if it ends without one.
[[nodiscard]] std::optional<std::uint16_t> await_port(Process& server);

// The event logs in and below a folder, oldest first.
[[nodiscard]] std::vector<std::filesystem::path> logs_in(const std::filesystem::path& folder);

}  // namespace fracas
