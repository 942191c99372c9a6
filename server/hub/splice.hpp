// Joins two TCP connections, so that each gets the bytes of the other, at a bounded rate.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "server/hub/counters.hpp"
#include "server/hub/limits.hpp"
#include "shared/transport/loop.hpp"

namespace fracas {

// Letting go of it closes both.
class Splice : public std::enable_shared_from_this<Splice> {
 public:
  // `ended` comes from the loop, once neither has more to say or to hear.
  [[nodiscard]] static std::shared_ptr<Splice> open(Loop& loop, TcpSocket one, TcpSocket other,
                                                    HubCounters& counters, Task ended);

 private:
  // A connection, and the bytes that come from it.
  struct Side {
    TcpSocket socket;
    std::string unwritten;
    RateLimiter bytes;
    bool has_ended = false;
  };

  Splice(Loop& loop, TcpSocket one, TcpSocket other, HubCounters& counters, Task ended);

  Task carrying_from(std::size_t side);
  void carry_from(std::size_t side);

  Loop& loop_;
  std::array<Side, 2> sides_;
  HubCounters& counters_;
  Task ended_;
};

}  // namespace fracas
