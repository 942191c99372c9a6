#include "tests/netsim/network.hpp"

#include <algorithm>

namespace fracas::netsim {
namespace {

constexpr int longest_burst = 12;
constexpr Duration longest_detour = 120ms;
constexpr Duration shortest_timeout = 200ms;

Duration travel_time(const Weather& weather, Random& random) {
  return weather.round_trip / 2 + up_to(random, weather.jitter);
}

}  // namespace

bool chance(Random& random, double probability) {
  return random.below(1'000'000) < probability * 1e6;
}

Duration up_to(Random& random, Duration longest) {
  return Duration{random.below(longest.count() + 1)};
}

std::optional<Instant> Bottleneck::pass(std::size_t bytes, const Weather& weather, Instant now) {
  if (weather.bits_per_second == 0) return now;
  if (free_at_ - now > weather.buffer) return std::nullopt;
  const std::chrono::duration<double> taken{
      8 * static_cast<double>(bytes + datagram_overhead_bytes) / weather.bits_per_second};
  return free_at_ = std::max(free_at_, now) + std::chrono::duration_cast<Duration>(taken);
}

void DatagramPath::send(Datagram datagram, const Weather& weather, Instant now, Random& random) {
  if (chance(random, weather.bursts)) burst_left_ = 1 + random.below(longest_burst);
  if (burst_left_ > 0) {
    --burst_left_;
    return;
  }
  if (datagram.bytes.size() > weather.largest_datagram || chance(random, weather.loss)) return;
  const std::optional<Instant> passed = bottleneck_.pass(datagram.bytes.size(), weather, now);
  if (!passed) return;
  if (chance(random, weather.duplication)) {
    under_way_.emplace(*passed + travel_time(weather, random) + up_to(random, longest_detour),
                       datagram);
  }
  const Duration detour = chance(random, weather.reordering) ? up_to(random, longest_detour) : 0ms;
  under_way_.emplace(*passed + travel_time(weather, random) + detour, std::move(datagram));
}

std::optional<Datagram> DatagramPath::receive(Instant now) {
  if (under_way_.empty() || under_way_.begin()->first > now) return std::nullopt;
  return std::move(under_way_.extract(under_way_.begin()).mapped());
}

void StreamPath::send(std::string message, bool replaceable) {
  if (replaceable) {
    std::erase_if(messages_, [](const Message& old) { return old.replaceable && !old.arrival; });
  }
  messages_.push_back({std::move(message), replaceable});
}

void StreamPath::flush(const Weather& weather, Instant now, Random& random) {
  if (!weather.tcp) return;
  for (Message& message : messages_) {
    if (message.arrival) continue;
    const std::optional<Instant> passed = bottleneck_->pass(message.bytes.size(), weather, now);
    if (!passed) return;
    Instant arrival = *passed + travel_time(weather, random);
    while (chance(random, weather.loss)) arrival += weather.round_trip + shortest_timeout;
    message.arrival = last_arrival_ = std::max(arrival, last_arrival_);
  }
}

std::optional<std::string> StreamPath::receive(const Weather& weather, Instant now,
                                               Random& random) {
  flush(weather, now, random);
  if (messages_.empty() || messages_.front().arrival.value_or(Instant::max()) > now) {
    return std::nullopt;
  }
  std::string bytes = std::move(messages_.front().bytes);
  messages_.pop_front();
  return bytes;
}

}  // namespace fracas::netsim
