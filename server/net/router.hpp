// Empties the UDP socket, and sorts its datagrams into the rooms' inboxes by connection id.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/net/stats.hpp"
#include "shared/platform/udp.hpp"
#include "shared/reach/hub_protocol.hpp"
#include "shared/wire/connection_table.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

// Datagrams end to end in one buffer, so that a steady tick allocates nothing.
struct Datagrams {
  struct Entry {
    AddressPair addresses;
    std::size_t size = 0;
    Instant arrived;
  };
  std::vector<Entry> entries;
  std::string bytes;
};

// Any thread may use it. Ticking threads do the draining, since they are awake anyway; a thread of
// its own steps in only while the kernel's buffer would not last from one tick to the next.
class Router {
 public:
  // Only the router looks inside.
  class Inbox {
    friend class Router;
    Datagrams waiting_;
    std::uint64_t round_ = 0;
  };

  explicit Router(UdpSocket socket, int buffer_bytes = 8 << 20);

  // The inbox must last until the connection is removed.
  void add(ConnectionId connection, Inbox& inbox);
  void remove(ConnectionId connection);

  // Replaces `datagrams` with what has come for an inbox. Rooms that tick together share one drain.
  void collect(Inbox& inbox, Datagrams& datagrams, Instant now);

  // What a hub at that address has sent since the last call. It drains if no room has lately.
  [[nodiscard]] std::vector<PathNote> take_notes(const Address& hub, Instant now);

  const UdpSocket& socket() const { return socket_; }
  void count_sent(const Traffic& offered, const SendFailures& failures);
  [[nodiscard]] DatagramStats stats() const;

 private:
  struct Destination {
    Inbox* inbox = nullptr;
    std::uint64_t round = 0;
    int count = 0;  // in that round
  };

  void drain(Instant now);
  void gauge_pace(Instant now);
  void sort(const AddressPair& addresses, std::string_view datagram, Instant arrived);
  void keep_up(const std::stop_token& stop);

  UdpSocket socket_;
  mutable std::mutex mutex_;
  UdpReader reader_;
  ConnectionTable<Destination> destinations_;
  std::optional<Address> hub_;
  std::vector<PathNote> notes_;
  DatagramStats stats_;
  Instant drained_at_;
  Instant gauged_at_;
  std::uint64_t gauged_count_ = 0;
  // How soon the buffer is half full at the present pace, if that is within a tick.
  std::optional<Duration> hurry_;
  std::condition_variable_any hurried_;
  std::jthread helper_;
};

}  // namespace fracas
