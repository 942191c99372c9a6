// A simulated player's machine: a real link, its end of the network, and a hand on the keys.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "client/link/link.hpp"
#include "tests/netsim/network.hpp"

namespace fracas::netsim {

class MemoryCache : public PackCache {
 public:
  SharedPack find(const Digest& digest) override { return packs_[digest]; }
  void keep(const Digest& digest, const SharedPack& pack) override { packs_[digest] = pack; }

 private:
  std::map<Digest, SharedPack> packs_;
};

// A TLS connection.
struct Stream {
  Secret secret{};
  StreamPath up;
  StreamPath down;
  ConnectionId connection = ConnectionId::none;  // once the server has had the hello
  bool closed_by_server = false;
  bool closed_by_client = false;
};

class Peer : public LinkOutlet {
 public:
  using Hand = std::function<Controls(Peer&)>;

  Peer(LinkSettings settings, std::uint16_t number, std::uint64_t seed);

  Link& link() { return *link_; }
  const Link& link() const { return *link_; }
  bool spectates() const { return settings_.spectate; }
  // The program starts again, with the same identity and nothing else.
  void restart(std::uint32_t window = 0);
  // The stream ends, and both ends know it.
  void cut_stream();

  void forget_shown() {
    shown.clear();
    showings.clear();
  }

  // One frame, at the server's time `now`. `server_is_up` says whether a dial can succeed.
  void run_frame(Instant now, bool server_is_up);

  void send_message(std::string message) override;
  void send_datagram(std::string_view datagram) override;

  Digest identity{};
  Address address;
  Weather weather;
  Hand hand;  // none leaves the keys alone
  Controls controls;
  MemoryCache cache;
  Random random;
  Duration frame_time = std::chrono::duration_cast<Duration>(Ticks{1});
  double drift = 0;  // how much faster its clock runs than the server's
  bool frozen = false;

  Instant next_frame_at;
  std::shared_ptr<Stream> stream;
  DatagramPath up;
  DatagramPath down;
  Outcomes shown;
  // Where each of those showed: under which pack, and whether it was of a match being played.
  struct Showing {
    const Pack* pack = nullptr;
    bool in_play = false;
  };
  std::vector<Showing> showings;
  std::function<void(std::string_view)> tap;  // sees each datagram that it sends
  std::function<void(std::string&)> tamper;   // may change each message before it gets it

 private:
  void dial(bool server_is_up);

  LinkSettings settings_;
  std::optional<Link> link_;
  Instant now_;        // the server's
  Instant own_clock_;  // which the link is given
  std::optional<Instant> dial_done_at_;
};

// Runs, turns, jumps, aims, attacks and picks at random, as a restless person would.
[[nodiscard]] Peer::Hand restless_hand(bool attacks = true);
// Runs about as restlessly, but swings on the hook where the other would jump.
[[nodiscard]] Peer::Hand hooking_hand();

}  // namespace fracas::netsim
