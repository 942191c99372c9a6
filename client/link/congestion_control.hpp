// Decides how many bytes a second a client asks for, so that no queue builds up on a thin link.
// The client does this and not the server: only it sees when each snapshot comes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "shared/wire/room_tick.hpp"

namespace fracas {

class CongestionControl {
 public:
  struct Arrival {
    Instant at;
    RoomTick sent_on;
    Duration round_trip{};   // the latest that was measured
    std::size_t bytes = 0;   // with the headers
    std::uint64_t lost = 0;  // since the one before
  };

  // Each snapshot that is newer than all before it.
  void note(const Arrival& arrival);
  // None while the link carries all that comes.
  [[nodiscard]] std::optional<std::uint32_t> budget() const;

 private:
  // Neither alone shows a queue on the way down. The first also rises when the server runs late,
  // and the second when the way up is full.
  struct Delays {
    Duration down = Duration::max();  // plus the unknown difference of the two clocks
    Duration round_trip = Duration::max();

    void lower_to(const Delays& other);
  };

  // What has come since a moment.
  struct Span {
    Instant start;
    Delays least;
    std::size_t bytes = 0;
    std::uint64_t count = 0;
    std::uint64_t lost = 0;

    void add(const Arrival& arrival);
    double bytes_per_second(Instant now) const;
  };

  // A queue, from when it was first seen at about this length.
  struct Backlog {
    Instant since;
    Duration length{};
  };

  Duration queue_in(const Delays& delays) const;
  void follow_delay(const Span& moment, Instant now);
  void follow_loss(Instant now);
  // Of what has come in that span.
  void cut_to(double share, const Span& span, Instant now);

  RoomTick origin_;
  std::optional<Span> moment_;
  Span second_;
  // The least delays of this and of the last half minute, which are those of an empty queue.
  std::array<Span, 2> floors_{};
  std::optional<Backlog> backlog_;
  bool is_lossy_ = false;  // in the last second
  std::optional<double> budget_;
  Instant cut_at_;
  double capacity_ = 0;  // what came just before that, in bytes a second
};

}  // namespace fracas
