#include "tests/support/hub/running_hub.hpp"

#include <stdexcept>

namespace fracas {

RunningHub::RunningHub(std::vector<std::string> arguments, std::string ip)
    : arguments_(std::move(arguments)), ip_(std::move(ip)) {
  start();
}

void RunningHub::start() {
  std::vector<std::string> command{built_program("fracas-hub"), "--bind=" + ip_,
                                   "--port=" + std::to_string(port_), "--data=" + data().string()};
  command.insert(command.end(), arguments_.begin(), arguments_.end());
  const auto port = await_port(process_.emplace(command));
  if (!port) throw std::runtime_error("the hub didn't start: " + process_->errors());
  port_ = *port;
}

}  // namespace fracas
