// Networks other than the machine's: for tests that listen on all addresses, or lack IPv6.
#pragma once

#include <functional>

namespace fracas {

// While it lasts, this thread and what it starts see a network of nothing but loopback.
class PrivateNetwork {
 public:
  static constexpr auto refused = "making a network namespace needs root";

  PrivateNetwork();
  PrivateNetwork(const PrivateNetwork&) = delete;
  PrivateNetwork& operator=(const PrivateNetwork&) = delete;
  ~PrivateNetwork();

  // False if the system didn't allow it.
  explicit operator bool() const { return entered_; }

 private:
  int original_;
  bool entered_;
};

// Runs `work` on a thread which, like all that it starts, can make no IPv6 socket: as under a
// kernel that was booted without it.
void without_ipv6(const std::function<void()>& work);

}  // namespace fracas
