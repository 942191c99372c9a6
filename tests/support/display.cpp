#include "tests/support/display.hpp"

#include <csignal>
#include <stdexcept>

#include <fmt/core.h>

namespace fracas {

VirtualDisplay::VirtualDisplay(int width, int height)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               fmt::format("{}x{}x24", width, height)}) {
  const auto has_answered = [&] { return server_.output().ends_with('\n'); };
  if (!eventually([&] { return has_answered() || !server_.running(); }) || !has_answered()) {
    throw std::runtime_error("Xvfb did not start: " + server_.errors());
  }
  name_ = fmt::format(":{}", std::stoi(server_.output()));
}

// Asked kindly, it removes its socket.
VirtualDisplay::~VirtualDisplay() {
  server_.signal(SIGTERM);
  server_.wait();
}

}  // namespace fracas
