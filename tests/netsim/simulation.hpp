// A real room and real links in one process, over a network that one seed decides.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>

#include "server/room/room.hpp"
#include "tests/netsim/peer.hpp"
#include "tests/netsim/tape.hpp"

namespace fracas::netsim {

struct Beginning {
  std::uint64_t seed = 1;
  Instant time = Instant{} + 1h;
  std::uint64_t first_count = 1;  // of room ticks and packets
};

class Simulation : private RoomOutlet {
 public:
  explicit Simulation(RoomSettings settings, Beginning beginning = {});

  // It dials by itself, and has the room's first pack in its cache.
  Peer& add_peer(LinkSettings settings, Weather weather = {});

  void run(Duration span);
  // False if the limit passed first.
  [[nodiscard]] bool run_until(const std::function<bool()>& condition, Duration limit = 10s);
  // Until every peer that has not ended is playing, and has its character in a match unless it
  // spectates.
  [[nodiscard]] bool run_until_joined(Duration limit = 10s);

  // The server dies without a word, and starts again.
  void kill_server();
  void start_server(std::optional<Inheritance> inheritance = {});
  // The server misses all ticks for so long.
  void stall_server(Duration span) { next_tick_at_ += span; }

  Room& room() { return *room_; }
  const World& world() const { return *room_->world(); }
  const Entity& character(const Peer& peer) const;
  Instant now() const { return now_; }

  Tape tape;
  std::list<Peer> peers;
  Random random;
  Duration behind{};  // what the room is told at each tick
  std::function<void()> after_tick;
  std::function<void(const Datagram&)> tap;  // sees each datagram that the room sends

 private:
  struct Route {
    Peer* peer = nullptr;
    std::shared_ptr<Stream> stream;
  };

  void send_datagram(const Address& to, std::string_view datagram) override;
  void send_message(ConnectionId to, std::shared_ptr<const std::string> message) override;
  void send_snapshot(ConnectionId to, std::string message) override;
  void close(ConnectionId connection) override;

  void advance();
  void serve(Peer& peer);
  void greet(Peer& peer, std::string_view message);

  RoomSettings settings_;
  Beginning beginning_;
  std::optional<Digest> first_manifest_;
  std::optional<Room> room_;
  std::map<ConnectionId, Route> routes_;
  std::map<std::uint16_t, Peer*> ports_;  // a peer's port, modulo `port_step`, is its number
  Instant now_;
  Instant next_tick_at_;
};

// Add it to a peer's port to move the peer to another.
inline constexpr std::uint16_t port_step = 2048;

}  // namespace fracas::netsim
