// /metrics and /healthz over HTTP, on threads of their own.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "shared/base/result.hpp"

namespace httplib {
class Server;
}

namespace fracas {

class MetricsEndpoint {
 public:
  // Both are called from those threads.
  MetricsEndpoint(const std::function<std::string()>& page,
                  const std::function<Result<>()>& health);
  MetricsEndpoint(const MetricsEndpoint&) = delete;
  MetricsEndpoint& operator=(const MetricsEndpoint&) = delete;
  ~MetricsEndpoint();

  // Returns the port, which is a free one if 0 is given.
  [[nodiscard]] Result<std::uint16_t> listen(const std::string& address, std::uint16_t port);

 private:
  std::unique_ptr<httplib::Server> http_;
  std::jthread thread_;
};

}  // namespace fracas
