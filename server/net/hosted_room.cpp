#include "server/net/hosted_room.hpp"

#include "shared/base/overloaded.hpp"

namespace fracas {
namespace {

constexpr Duration oldest_status = std::chrono::milliseconds{230};

// One for each thread, not each room: it is large, and empty between ticks.
UdpWriter& thread_writer() {
  thread_local UdpWriter writer;
  return writer;
}

}  // namespace

HostedRoom::HostedRoom(RoomServices services, RoomSettings settings, const RoomStart& start,
                       std::shared_ptr<Recorder> recorder, std::shared_ptr<RoomObserver> observer)
    : services_(std::move(services)),
      name_(settings.name),
      recorder_(std::move(recorder)),
      observer_(observer ? std::move(observer) : std::make_shared<RoomObserver>()) {
  RoomOutlet& outlet = *this;
  room_.emplace(std::move(settings), start, outlet, *recorder_, *observer_);
  status_ = room_->status();
}

RoomStatus HostedRoom::status() const {
  const std::scoped_lock lock{mailbox_mutex_};
  return status_;
}

bool HostedRoom::post(ToRoom mail) {
  {
    const std::scoped_lock lock{mailbox_mutex_};
    if (closed_) return false;
    // The other two kinds come once for each connection, and those are limited.
    if (const auto* message = std::get_if<ToRoom::Message>(&mail.content)) {
      if (mailbox_bytes_ >= most_waiting_message_bytes) return false;
      mailbox_bytes_ += sizeof mail + message->bytes.size();
    }
    mailbox_.push_back(std::move(mail));
  }
  services_.ticker.wake(shared_from_this());
  return true;
}

bool HostedRoom::tick(Instant now, Duration behind) {
  const std::scoped_lock lock{mutex_};
  if (!room_) return false;
  observer_->turn_began();
  read_mail(now);
  read_datagrams(now);
  if (!room_->is_asleep()) room_->tick(now, behind);
  const bool awake = !room_->is_asleep();
  if (!awake || now - status_at_ >= oldest_status) publish_status(now);
  send_all();
  observer_->turn_ended();
  return awake;
}

bool HostedRoom::visit(const std::function<void(Room&)>& visitor) {
  const std::scoped_lock lock{mutex_};
  if (!room_) return false;
  visitor(*room_);
  publish_status(std::chrono::steady_clock::now());
  send_all();
  if (!room_->is_asleep()) services_.ticker.wake(shared_from_this());
  return true;
}

void HostedRoom::shut(const Refusal& why) {
  const std::scoped_lock lock{mutex_};
  if (!room_) return;
  room_->close(why);
  room_.reset();
  recorder_.reset();
  observer_.reset();
  for (const ConnectionId connection : dialled_.ids()) close(connection);
  {
    const std::scoped_lock mailbox_lock{mailbox_mutex_};
    closed_ = true;
    for (const ToRoom& mail : std::exchange(mailbox_, {})) {
      if (std::holds_alternative<ToRoom::Application>(mail.content))
        outbox_.push_back({mail.from, why});
    }
  }
  send_all();
}

void HostedRoom::read_mail(Instant now) {
  std::vector<ToRoom> batch;
  {
    const std::scoped_lock lock{mailbox_mutex_};
    batch.swap(mailbox_);
    mailbox_bytes_ = 0;
  }
  for (const ToRoom& mail : batch) {
    std::visit(Overloaded{[&](const ToRoom::Application& application) {
                            if (auto refusal = consider(application, now)) {
                              outbox_.push_back({mail.from, std::move(*refusal)});
                            }
                          },
                          [&](const ToRoom::Message& message) {
                            room_->receive_message(mail.from, message.bytes, message.arrived);
                          },
                          [&](ToRoom::StreamClosed) { room_->stream_closed(mail.from); }},
               mail.content);
  }
}

// Passwords are counted here, in step with their checking, so that a burst of guesses can't all
// slip in before the first is known to be wrong.
std::optional<Refusal> HostedRoom::consider(const ToRoom::Application& application, Instant now) {
  const Applicant& applicant = application.applicant;
  const IpAddress ip = applicant.address.ip;
  // Who brings no password only learns that one is needed.
  const bool guessing = !applicant.password.empty();
  if (!room_->has_place_for(applicant.key)) {
    if (application.unless_kept) return application.unless_kept;
    if (guessing && !services_.passwords.may_try(ip, now)) {
      return Refusal{RefusalReason::too_many_attempts};
    }
  }
  auto refusal = room_->admit(applicant, now);
  if (!refusal) {
    dialled_.set(applicant.connection, {});
    services_.router.add(applicant.connection, inbox_);
    status_at_ = {};
  } else if (guessing && refusal->reason == RefusalReason::wrong_password) {
    services_.passwords.count_wrong(ip, now);
  }
  return refusal;
}

void HostedRoom::read_datagrams(Instant now) {
  services_.router.collect(inbox_, datagrams_, now);
  std::string_view rest = datagrams_.bytes;
  for (const auto& [addresses, size, arrived] : datagrams_.entries) {
    const std::string_view datagram = rest.substr(0, size);
    rest.remove_prefix(size);
    IpAddress* dialled = dialled_.find(connection_of(datagram));
    if (!dialled) continue;
    *dialled = addresses.local;
    room_->receive_datagram(addresses.remote, datagram, arrived);
  }
}

void HostedRoom::send_datagram(const Address& to, std::string_view datagram) {
  const IpAddress* dialled = dialled_.find(connection_of(datagram));
  const bool usable = dialled && dialled->is_v4() == to.ip.is_v4();
  thread_writer().send(services_.router.socket(), {to, usable ? *dialled : IpAddress{}}, datagram);
  sent_.add(datagram.size());
}

void HostedRoom::send_message(ConnectionId to, SharedBytes message) {
  outbox_.push_back({to, ToStream::Message{std::move(message)}});
}

void HostedRoom::send_snapshot(ConnectionId to, std::string message) {
  outbox_.push_back(
      {to, ToStream::Snapshot{std::make_shared<const std::string>(std::move(message))}});
}

void HostedRoom::close(ConnectionId connection) {
  dialled_.erase(connection);
  services_.router.remove(connection);
  outbox_.push_back({connection, ToStream::Close{}});
}

void HostedRoom::send_all() {
  if (sent_.count > 0) {
    thread_writer().flush();
    services_.router.count_sent(std::exchange(sent_, {}), thread_writer().take_failures());
  }
  if (!outbox_.empty()) services_.to_streams(std::exchange(outbox_, {}));
}

void HostedRoom::publish_status(Instant now) {
  RoomStatus status = room_->status();
  status_at_ = now;
  const std::scoped_lock lock{mailbox_mutex_};
  status_ = std::move(status);
}

}  // namespace fracas
