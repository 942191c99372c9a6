// Loads a hub on loopback with bare hosts or guests. `./run bench hub` starts it.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <thread>

#include <sys/socket.h>

#include "shared/base/numbers.hpp"
#include "shared/platform/process.hpp"
#include "tests/support/hub/bare_ends.hpp"

namespace fracas {
namespace {

using WallClock = std::chrono::system_clock;

// As in the floor, with their seals.
constexpr std::size_t input_bytes = 40;
constexpr std::size_t snapshot_bytes = 266;
constexpr std::size_t guests_per_host = 50;
constexpr std::size_t stamp_offset = 8;
// In each of 30 periods a second, every guest sends once and is sent to once.
constexpr std::size_t slices_per_period = 32;
constexpr Duration slice = Duration{std::chrono::seconds{1}} / 30 / slices_per_period;

// A socket that notes how long each datagram took, by the kernel's clock, however late it is read.
struct End {
  explicit End(const Address& hub, const Ticket& ticket) : claim{.ticket = ticket} {
    const int on = 1;
    setsockopt(socket.native(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    claim_relay_end(socket, hub, ticket);
    send_datagram(socket, hub, datagram_of(claim));
    claim.cookie = read_path_note(receive_datagram(socket)).value().cookie;
  }

  void read_all(std::vector<Duration>& delays) const {
    std::array<char, datagram_capacity> bytes{};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control{};
    iovec part{bytes.data(), bytes.size()};
    msghdr header{.msg_iov = &part,
                  .msg_iovlen = 1,
                  .msg_control = control.data(),
                  .msg_controllen = control.size()};
    for (ssize_t size = 0; (size = recvmsg(socket.native(), &header, 0)) > 0;) {
      if (size == path_note_bytes) continue;
      timespec arrived{};
      Duration sent{};
      std::memcpy(&arrived, CMSG_DATA(CMSG_FIRSTHDR(&header)), sizeof arrived);
      std::memcpy(&sent, &bytes[stamp_offset], sizeof sent);
      delays.push_back(std::chrono::seconds{arrived.tv_sec} + Duration{arrived.tv_nsec} - sent);
    }
  }

  UdpSocket socket = loopback_udp_socket();
  PathNote claim;
};

void say_ready() { std::cout << "ready\n" << std::flush; }

void register_idle_hosts(const Address& hub, std::size_t count, std::chrono::seconds time) {
  Loop loop;
  std::list<BareHost> hosts;
  while (hosts.size() < count) hosts.emplace_back(loop, hub, Key::throw_away());
  say_ready();
  std::this_thread::sleep_for(time);
  loop.poll(std::chrono::seconds{1});
  fmt::print("{{\"registered\": {}}}\n", std::ranges::count(hosts, false, &BareHost::is_closed));
}

// Guests send evenly spread, as from many homes. Each host sends all its snapshots in one burst.
class RelayLoad {
 public:
  RelayLoad(const Address& hub, std::size_t players) : hub_(hub) {
    for (std::size_t player = 0; player < players; ++player) {
      if (player % guests_per_host == 0)
        host_ends_.emplace_back(
            hub, hosts_.emplace_back(loop_, hub, Key::throw_away()).relay_end.value());
      BareHost& host = hosts_.back();
      guest_ends_.emplace_back(hub, guests_.emplace_back(loop_, hub, host.id).relay_end);
      run_until(loop_, [&] { return host.called_connections.size() > player % guests_per_host; });
      connections_.push_back(host.called_connections.back());
    }
  }

  void run(std::chrono::seconds time) {
    say_ready();
    const Instant start = std::chrono::steady_clock::now();
    for (std::size_t number = 0; slice * number < time; ++number) {
      std::this_thread::sleep_until(start + slice * number);
      play_slice(number % slices_per_period, number / slices_per_period % 60 == 0);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{100});
    for (const auto* ends : {&host_ends_, &guest_ends_}) {
      for (const End& end : *ends) end.read_all(delays_);
    }
    std::ranges::sort(delays_);
    const auto delay_ms = [&](std::size_t percent) {
      return std::chrono::duration<double, std::milli>{delays_.at(delays_.size() * percent / 100)}
          .count();
    };
    fmt::print("{{\"delivered_percent\": {}, \"delay_median_ms\": {}, \"delay_p99_ms\": {}}}\n",
               100.0 * static_cast<double>(delays_.size()) / static_cast<double>(sent_),
               delay_ms(50), delay_ms(99));
  }

 private:
  void play_slice(std::size_t place, bool renews_claims) {
    const auto take_turn = [&](const End& end) {
      end.read_all(delays_);
      if (renews_claims) send_datagram(end.socket, hub_, datagram_of(end.claim));
    };
    for (std::size_t guest = place; guest < guest_ends_.size(); guest += slices_per_period) {
      take_turn(guest_ends_[guest]);
      send(guest_ends_[guest], guest, input_bytes);
    }
    for (std::size_t host = place; host < host_ends_.size(); host += slices_per_period) {
      take_turn(host_ends_[host]);
      const std::size_t end = std::min((host + 1) * guests_per_host, guest_ends_.size());
      for (std::size_t guest = host * guests_per_host; guest < end; ++guest)
        send(host_ends_[host], guest, snapshot_bytes);
    }
  }

  void send(const End& from, std::size_t guest, std::size_t size) {
    std::string datagram = datagram_for(connections_[guest], size);
    const Duration now = WallClock::now().time_since_epoch();
    std::memcpy(&datagram[stamp_offset], &now, sizeof now);
    send_datagram(from.socket, hub_, datagram);
    ++sent_;
  }

  Address hub_;
  Loop loop_;
  std::list<BareHost> hosts_;
  std::list<BareGuest> guests_;
  std::vector<End> host_ends_;
  std::vector<End> guest_ends_;
  std::vector<std::uint64_t> connections_;
  std::vector<Duration> delays_;
  std::size_t sent_ = 0;
};

}  // namespace
}  // namespace fracas

int main(int count, char** words) try {
  using namespace fracas;
  if (count != 5)
    throw std::invalid_argument("usage: fracas-hub-bench hosts|players COUNT PORT SECONDS");
  raise_open_file_limit();
  const std::size_t many = parse_number<std::size_t>(words[2]).value();
  const Address hub{IpAddress::v4({127, 0, 0, 1}), parse_number<std::uint16_t>(words[3]).value()};
  const std::chrono::seconds time{parse_number<std::uint16_t>(words[4]).value()};
  if (std::string_view{words[1]} == "hosts") {
    register_idle_hosts(hub, many, time);
  } else {
    RelayLoad{hub, many}.run(time);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
