// Asks the home router to forward a port, by UPnP, for as long as it lives.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "shared/base/address.hpp"
#include "shared/base/result.hpp"

namespace fracas {

// After a crash, the router closes the port by itself within this time.
inline constexpr std::chrono::seconds port_lease{300};

class PortMapper {
 public:
  // One outer port is forwarded to these two. It is the UDP port's number, unless that is taken.
  PortMapper(std::uint16_t tcp_port, std::uint16_t udp_port,
             std::chrono::seconds lease = port_lease);

  // The public address, or why there is none. Nothing until the router has first answered or not.
  [[nodiscard]] std::optional<Result<Address>> outcome() const;

 private:
  void run(const std::stop_token& stop);
  void publish(const Result<Address>& outcome);

  const std::uint16_t tcp_port_;
  const std::uint16_t udp_port_;
  const std::chrono::seconds lease_;
  mutable std::mutex mutex_;
  std::optional<Result<Address>> outcome_;
  std::jthread thread_;  // the library's calls block
};

}  // namespace fracas
