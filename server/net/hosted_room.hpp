// A room with the lock, the queues and the sending that it needs to live among threads.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "server/net/attempts.hpp"
#include "server/net/mail.hpp"
#include "server/net/router.hpp"
#include "server/net/ticker.hpp"
#include "shared/wire/connection_table.hpp"

namespace fracas {

// What all of a host's rooms share.
struct RoomServices {
  Router& router;
  Ticker& ticker;
  PasswordGuard& passwords;
  MailSink to_streams;
};

class HostedRoom final : public Ticking,
                         public std::enable_shared_from_this<HostedRoom>,
                         private RoomOutlet {
 public:
  HostedRoom(RoomServices services, RoomSettings settings, const RoomStart& start,
             std::shared_ptr<Recorder> recorder, std::shared_ptr<RoomObserver> observer);

  // These three never wait for a tick.
  const std::string& name() const { return name_; }
  [[nodiscard]] RoomStatus status() const;
  // For the next tick. False if the room is closed, or has too many messages waiting to take one.
  bool post(ToRoom mail);

  bool tick(Instant now, Duration behind) override;
  // False if the room is closed.
  bool visit(const std::function<void(Room&)>& visitor);
  void shut(const Refusal& why);

 private:
  void send_datagram(const Address& to, std::string_view datagram) override;
  void send_message(ConnectionId to, SharedBytes message) override;
  void send_snapshot(ConnectionId to, std::string message) override;
  void close(ConnectionId connection) override;

  void read_mail(Instant now);
  void read_datagrams(Instant now);
  std::optional<Refusal> consider(const ToRoom::Application& application, Instant now);
  void send_all();
  void publish_status(Instant now);

  const RoomServices services_;
  const std::string name_;

  mutable std::mutex mailbox_mutex_;  // held only for moments; guards the next four
  std::vector<ToRoom> mailbox_;
  std::size_t mailbox_bytes_ = 0;
  bool closed_ = false;
  RoomStatus status_;

  std::mutex mutex_;  // held while the room runs; guards the rest
  Instant status_at_;
  Router::Inbox inbox_;
  Datagrams datagrams_;
  // For each connection, which of the machine's addresses its datagrams come to.
  ConnectionTable<IpAddress> dialled_;
  std::vector<ToStream> outbox_;
  Traffic sent_;
  std::shared_ptr<Recorder> recorder_;
  std::shared_ptr<RoomObserver> observer_;
  std::optional<Room> room_;
};

}  // namespace fracas
