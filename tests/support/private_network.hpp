// For tests that listen on all addresses, which must not be the machine's real ones.
#pragma once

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

}  // namespace fracas
