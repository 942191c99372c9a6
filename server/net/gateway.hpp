// All of a server's streams, on one thread of their own: it shakes hands, hears the hello, and then
// carries messages between each client and its room.
#pragma once

#include <atomic>
#include <thread>
#include <unordered_map>

#include "server/net/greeting.hpp"
#include "server/net/host.hpp"
#include "server/net/room_list.hpp"
#include "server/service/pending_streams.hpp"
#include "shared/transport/stream.hpp"

namespace fracas {

// Any thread may call the public functions.
class Gateway {
 public:
  Gateway(const Key& key, const RoomList& rooms);
  ~Gateway();

  std::size_t most_streams() const { return most_streams_; }
  // Only before `open`.
  TcpListener& listener() { return listener_; }
  void open();
  // Lets nobody else in. Those who are not in a room yet are cut off.
  void bar();
  // Returns when all streams have closed, or after `limit`.
  void wait_until_empty(Duration limit);

  void set_policy(HostPolicy policy);
  void set_reach(const ReachPolicy& reach, Router& router);
  // Another port on that address, for a router to forward to. The same one each time.
  [[nodiscard]] Result<std::uint16_t> open_port_for_router(const IpAddress& ip);
  [[nodiscard]] HubStatus hub_status() const;
  void deliver(std::vector<ToStream> batch);
  [[nodiscard]] StreamStats stats() const;

 private:
  // From the accepting of a stream until both it has closed and no room knows the connection.
  struct Peer {
    Address address;
    std::shared_ptr<Stream> stream;
    Entrance entrance = Entrance::port;
    Digest identity{};
    std::shared_ptr<HostedRoom> room;
    bool greeted = false;
    bool may_punch = false;
    RateLimiter messages;
    std::shared_ptr<bool> lifeline;  // shows a responder that the peer is still here
  };

  void run_and_wait(const Task& task);
  void accept_on(TcpListener& listener, Entrance entrance);
  void welcome(TcpSocket socket, Entrance entrance, const Address& address, ConnectionId id);
  HubClient::Owner as_hub_owner();
  void forget(ConnectionId id);
  bool is_limited(const IpAddress& ip) const;
  bool may_shake_hands(const IpAddress& ip, Instant now);
  void keep_pending(ConnectionId id, Duration time);
  void sweep_pending_soon();

  void receive(ConnectionId id, std::string message);
  void greet(ConnectionId id, const std::string& hello);
  void apply(ConnectionId id, JoinRequest request, Access access);
  void answer_punch(ConnectionId id, const Punch& guests);
  void take_command(ConnectionId id, const CommandRequest& request);
  void reply(ConnectionId id, const std::string& bytes, bool is_last);
  void carry_out(const ToStream& mail);
  void refuse(ConnectionId id, const Refusal& why);
  void see_off(ConnectionId id, Duration time_to_read = {});
  void lose_stream(ConnectionId id, const Error& cause);
  void publish_stats();

  Loop loop_;
  TcpListener listener_{loop_};
  Key key_;
  TlsContext tls_;
  const RoomList& rooms_;
  std::size_t most_streams_;  // that there are descriptors for
  std::atomic<std::size_t> mail_on_the_way_ = 0;

  // Only the gateway's own thread touches these.
  HostPolicy policy_;
  ReachPolicy reach_{.secret = unguessable<Digest>()};
  std::optional<TcpListener> router_listener_;
  std::optional<HubClient> hub_;
  std::size_t hub_guests_ = 0;
  std::unordered_map<ConnectionId, Peer> peers_;
  PendingStreams pending_;
  bool sweeping_ = false;
  AddressRateLimiters handshakes_;
  AddressTally in_rooms_;
  StreamStats counted_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  StreamStats published_;
  HubStatus hub_status_;

  std::jthread thread_;
};

}  // namespace fracas
