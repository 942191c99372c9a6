// A router that speaks UPnP, behind the few calls of miniupnpc that Fracas makes. They all block.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "shared/base/address.hpp"
#include "shared/base/result.hpp"

namespace fracas {

// It takes back what it has asked for when it goes away.
class HomeRouter {
 public:
  // Null if none answers.
  [[nodiscard]] static std::unique_ptr<HomeRouter> find();
  HomeRouter(const HomeRouter&) = delete;
  HomeRouter& operator=(const HomeRouter&) = delete;
  ~HomeRouter();

  // Has one outer port forwarded to these two of this machine. A later call renews the lease.
  [[nodiscard]] Result<Address> forward(std::uint16_t tcp_port, std::uint16_t udp_port,
                                        std::chrono::seconds lease);

 private:
  struct Service;

  HomeRouter();

  std::unique_ptr<Service> service_;
  std::optional<std::uint16_t> outer_port_;
};

}  // namespace fracas
