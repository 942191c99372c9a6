// The real fracas-hub, started by a test on a free port.
#pragma once

#include "tests/support/server.hpp"

namespace fracas {

class RunningHub {
 public:
  // Returns once it listens. Throws what it said if it ended instead.
  explicit RunningHub(std::vector<std::string> arguments = {}, std::string ip = "127.0.0.1");

  std::uint16_t port() const { return port_; }
  std::string address() const { return ip_ + ':' + std::to_string(port_); }
  const std::filesystem::path& data() const { return data_.path(); }
  Process& process() { return *process_; }

  void kill() { process_.reset(); }
  // On the same port and data.
  void start();

 private:
  std::vector<std::string> arguments_;
  std::string ip_;
  ScratchFolder data_;
  std::uint16_t port_ = 0;
  std::optional<Process> process_;
};

}  // namespace fracas
