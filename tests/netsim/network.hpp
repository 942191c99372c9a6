// One direction of a simulated path, for datagrams and for a stream.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "shared/base/address.hpp"
#include "shared/sim/random.hpp"
#include "shared/wire/limits.hpp"

namespace fracas::netsim {

using namespace std::chrono_literals;

// The same each way, unless it says otherwise.
struct Weather {
  Duration round_trip = 20ms;
  Duration jitter{};  // each packet takes up to this much longer
  double loss = 0;
  double bursts = 0;  // the chance that a packet starts a run of losses
  double duplication = 0;
  double reordering = 0;       // the chance that a packet is held back for others to pass
  double bits_per_second = 0;  // 0 for no limit
  Duration buffer = 1s;        // a datagram that would queue for longer is dropped
  std::size_t largest_datagram = max_datagram_bytes;
  bool udp_up = true;
  bool udp_down = true;
  bool tcp = true;  // else streams stall, and no new one opens
};

[[nodiscard]] bool chance(Random& random, double probability);
[[nodiscard]] Duration up_to(Random& random, Duration longest);

struct Datagram {
  Address client;  // its sender, or whom it is for
  std::string bytes;
};

// The narrowest part of one direction, where datagrams and the stream queue together.
class Bottleneck {
 public:
  // When it has passed. None if the buffer is full.
  std::optional<Instant> pass(std::size_t bytes, const Weather& weather, Instant now);

 private:
  Instant free_at_;
};

class DatagramPath {
 public:
  Bottleneck& bottleneck() { return bottleneck_; }
  void send(Datagram datagram, const Weather& weather, Instant now, Random& random);
  std::optional<Datagram> receive(Instant now);

 private:
  std::multimap<Instant, Datagram> under_way_;
  int burst_left_ = 0;
  Bottleneck bottleneck_;
};

// Loses nothing and keeps the order, so a loss delays all that follows it.
class StreamPath {
 public:
  explicit StreamPath(Bottleneck& bottleneck) : bottleneck_(&bottleneck) {}

  void send(std::string message, bool replaceable = false);
  std::optional<std::string> receive(const Weather& weather, Instant now, Random& random);
  // Puts what has been sent on its way, unless the stream is stalled.
  void flush(const Weather& weather, Instant now, Random& random);
  bool is_empty() const { return messages_.empty(); }

 private:
  struct Message {
    std::string bytes;
    bool replaceable = false;
    std::optional<Instant> arrival;
  };

  Bottleneck* bottleneck_;
  std::deque<Message> messages_;
  Instant last_arrival_;
};

}  // namespace fracas::netsim
