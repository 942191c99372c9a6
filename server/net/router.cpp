#include "server/net/router.hpp"

#include <algorithm>

#include "server/net/limits.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas {
namespace {

constexpr Duration fresh_drain = std::chrono::milliseconds{3};
constexpr Duration shortest_time_between_drains = std::chrono::milliseconds{1};
// So that a flood can't hold a tick for long.
constexpr std::size_t most_datagrams_per_drain = 4096;
constexpr std::size_t most_waiting_notes = 16;
// What the kernel charges to the buffer for a datagram from a typical network card.
constexpr std::size_t buffer_bytes_per_datagram = 2304;

}  // namespace

Router::Router(UdpSocket socket, int buffer_bytes)
    : socket_(std::move(socket)),
      stats_{.receive_buffer_bytes = socket_.enlarge_buffers(buffer_bytes)},
      helper_([this](const std::stop_token& stop) { keep_up(stop); }) {
  // A datagram waits for the next tick, which must not count in its sender's ping.
  socket_.note_arrivals();
}

void Router::add(ConnectionId connection, Inbox& inbox) {
  const std::scoped_lock lock{mutex_};
  destinations_.set(connection, {&inbox});
}

void Router::remove(ConnectionId connection) {
  const std::scoped_lock lock{mutex_};
  destinations_.erase(connection);
}

void Router::collect(Inbox& inbox, Datagrams& datagrams, Instant now) {
  datagrams.entries.clear();
  datagrams.bytes.clear();
  const std::scoped_lock lock{mutex_};
  if (now - drained_at_ >= fresh_drain) drain(now);
  std::swap(inbox.waiting_, datagrams);
  ++inbox.round_;
}

std::vector<PathNote> Router::take_notes(const Address& hub, Instant now) {
  const std::scoped_lock lock{mutex_};
  hub_ = hub;
  if (now - drained_at_ >= Ticks{2}) drain(now);
  return std::exchange(notes_, {});
}

void Router::drain(Instant now) {
  drained_at_ = now;
  reader_.drain(socket_, most_datagrams_per_drain,
                [this](const AddressPair& addresses, std::string_view bytes, Instant arrived) {
                  sort(addresses, bytes, arrived);
                });
  if (now - gauged_at_ >= Ticks{2}) gauge_pace(now);
}

// Over more than a tick, because datagrams come in bursts.
void Router::gauge_pace(Instant now) {
  const std::uint64_t arrived = stats_.received.count + socket_.kernel_drops();
  const auto count = static_cast<double>(arrived - std::exchange(gauged_count_, arrived));
  const std::chrono::duration<double> elapsed = now - std::exchange(gauged_at_, now);
  const auto capacity = static_cast<double>(
      std::min(stats_.receive_buffer_bytes / buffer_bytes_per_datagram, most_datagrams_per_drain));
  const auto half_full_after = elapsed * (capacity / 2) / std::max(count, 1.0);
  if (half_full_after >= Ticks{1}) {
    hurry_.reset();
    return;
  }
  hurry_ = std::max(std::chrono::ceil<Duration>(half_full_after), shortest_time_between_drains);
  hurried_.notify_one();
}

void Router::sort(const AddressPair& addresses, std::string_view datagram, Instant arrived) {
  stats_.received.add(datagram.size());
  if (Destination* found = destinations_.find(connection_of(datagram))) {
    auto& [inbox, round, count] = *found;
    if (std::exchange(round, inbox->round_) != inbox->round_) count = 0;
    if (count < most_datagrams_per_tick) {
      ++count;
      inbox->waiting_.entries.push_back({addresses, datagram.size(), arrived});
      inbox->waiting_.bytes += datagram;
      return;
    }
  }
  // A guest's punch has done its work by leaving the guest's router.
  if (const auto note = read_path_note(datagram)) {
    if (addresses.remote == hub_ && notes_.size() < most_waiting_notes) notes_.push_back(*note);
    return;
  }
  // A few are normal after a client has left. Under a flood, even a line left out costs too much.
  if (++stats_.strays % 1024 == 0) {
    diagnostic_rarely(Severity::warning, {}, "dropped {} stray datagrams so far, the last from {}",
                      stats_.strays, to_string(addresses.remote));
  }
}

void Router::keep_up(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (hurried_.wait(lock, stop, [this] { return hurry_.has_value(); }) &&
         !stop.stop_requested()) {
    const Duration pause = *hurry_;
    lock.unlock();
    std::this_thread::sleep_for(pause);
    lock.lock();
    drain(std::chrono::steady_clock::now());
  }
}

void Router::count_sent(const Traffic& offered, const SendFailures& failures) {
  if (failures.count > 0) {
    diagnostic_rarely(Severity::warning, {}, "the system refuses to send datagrams: {}{}",
                      failures.cause.message(),
                      failures.cause == std::errc::operation_not_permitted
                          ? "; check the firewall's rules for outgoing UDP"
                          : "");
  }
  const std::scoped_lock lock{mutex_};
  stats_.sent.count += offered.count - failures.count;
  stats_.sent.bytes += offered.bytes - failures.bytes;
  stats_.send_errors += failures.count;
}

DatagramStats Router::stats() const {
  const std::scoped_lock lock{mutex_};
  DatagramStats stats = stats_;
  stats.kernel_drops = socket_.kernel_drops();
  return stats;
}

}  // namespace fracas
