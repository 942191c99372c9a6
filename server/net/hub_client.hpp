// A server's side of a hub: it stays registered, answers calls, keeps its end of the relay claimed,
// and punches toward guests.
#pragma once

#include <list>
#include <memory>
#include <random>

#include "server/net/reach_policy.hpp"
#include "server/net/router.hpp"
#include "shared/reach/punch.hpp"
#include "shared/reach/relay_claim.hpp"

namespace fracas {

namespace proto {
class ServerListing;
class FromHub_Call;        // NOLINT(readability-identifier-naming): protoc names these
class FromHub_Registered;  // NOLINT(readability-identifier-naming)
}  // namespace proto

struct HubStatus {
  // Where the hub sees the server, while that is registered.
  std::optional<IpAddress> public_address;
  bool is_listed = false;
  std::string trouble;  // why it is not registered; empty during the first try
};

// For the loop's thread.
class HubClient {
 public:
  struct Owner {
    std::function<void(TcpSocket, const Address& guest, ConnectionId)> welcome;
    std::function<bool()> has_guests;
    std::function<proto::ServerListing()> listing;
    std::function<void(const HubStatus&)> report;
  };

  HubClient(Loop& loop, Router& router, const Key& key, HubChoice hub, Owner owner);

  const HubChoice& hub() const { return hub_; }
  void set_listing(bool is_listed, std::uint16_t port);
  // `reply` gets the server's own public address, unless the hub can't tell that soon.
  void punch(const Punch& guests, std::function<void(const Address&)> reply);

 private:
  struct Punching {
    Puncher puncher;
    std::function<void(const Address&)> reply;  // null once it has been called
    Instant gives_up_at;
  };

  void tend_after(Duration delay);
  void tend(Instant now);
  void keep_registered(Instant now);
  Result<> take(const OpenStream& answer);
  void send_registration();
  void lose_hub(const Error& cause);
  void receive(const std::string& bytes);
  void take(const proto::FromHub_Registered& registered);
  void answer(const proto::FromHub_Call& call);
  void tend_datagrams(Instant now);
  void send_datagram(const Address& to, const std::optional<std::string>& datagram);

  Loop& loop_;
  Router& router_;
  TlsContext tls_;
  HubChoice hub_;
  Owner owner_;
  bool wants_listing_ = false;
  std::uint16_t listed_port_ = 0;
  std::shared_ptr<bool> timer_;  // letting go of it cancels the next `tend`

  std::optional<Dial> dial_;
  Instant next_dial_at_;
  Instant good_at_ = std::chrono::steady_clock::now();  // when it was last registered
  std::minstd_rand jitter_{unguessable<std::uint32_t>()};
  std::shared_ptr<Stream> stream_;
  std::string registration_;  // the last that was sent
  Instant next_registration_at_;
  HubStatus status_;

  Address relay_;
  std::optional<Ticket> relay_end_;
  std::optional<RelayClaim> claim_;  // only while there are guests
  std::list<TcpSocket> answering_;
  std::list<Punching> punchings_;
  UdpWriter writer_;
};

}  // namespace fracas
