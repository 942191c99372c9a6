#include "server/hub/splice.hpp"

namespace fracas {

std::shared_ptr<Splice> Splice::open(Loop& loop, TcpSocket one, TcpSocket other,
                                     HubCounters& counters, Task ended) {
  std::shared_ptr<Splice> splice{
      new Splice{loop, std::move(one), std::move(other), counters, std::move(ended)}};
  loop.post(splice->carrying_from(0));
  loop.post(splice->carrying_from(1));
  return splice;
}

Splice::Splice(Loop& loop, TcpSocket one, TcpSocket other, HubCounters& counters, Task ended)
    : loop_(loop),
      sides_{Side{std::move(one)}, Side{std::move(other)}},
      counters_(counters),
      ended_(std::move(ended)) {}

Task Splice::carrying_from(std::size_t side) {
  return [weak = weak_from_this(), side] {
    if (const auto self = weak.lock()) self->carry_from(side);
  };
}

// It reads only when all that it read before is written, so a slow reader slows its sender.
void Splice::carry_from(std::size_t side) {
  constexpr std::chrono::milliseconds wait_for_quota{50};
  Side& from = sides_.at(side);
  Side& to = sides_.at(1 - side);
  std::optional<std::size_t> moved = 0;
  if (from.unwritten.empty()) {
    const Instant now = std::chrono::steady_clock::now();
    std::array<char, 16 << 10> buffer;
    if (!from.bytes.has_room(spliced_byte_rate, now, buffer.size())) {
      loop_.after(wait_for_quota, carrying_from(side));
      return;
    }
    moved = from.socket.read_some(buffer);
    from.unwritten.assign(buffer.data(), moved.value_or(0));
    from.bytes.spend(spliced_byte_rate, now, from.unwritten.size());
    counters_.stream_bytes_relayed += from.unwritten.size();
  }
  if (!from.unwritten.empty()) moved = to.socket.write_some(from.unwritten);
  if (!moved) {
    to.socket.finish_sending();
    from.has_ended = true;
    if (to.has_ended) ended_();
    return;
  }
  if (from.unwritten.erase(0, *moved).empty()) {
    from.unwritten.shrink_to_fit();
    from.socket.when_readable(carrying_from(side));
  } else {
    to.socket.when_writable(carrying_from(side));
  }
}

}  // namespace fracas
