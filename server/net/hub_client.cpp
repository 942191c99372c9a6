#include "server/net/hub_client.hpp"

#include "proto/parse.hpp"
#include "proto/reach.pb.h"
#include "shared/base/diagnostics.hpp"
#include "shared/base/text.hpp"
#include "shared/reach/fields.hpp"
#include "shared/transport/known_servers.hpp"

namespace fracas {
namespace {

constexpr std::chrono::milliseconds busy_tending_interval{20};
constexpr std::chrono::milliseconds idle_tending_interval{500};
// Quick at first, so that guests are back soon after a hub's restart.
constexpr Duration quick_redial = std::chrono::seconds{1};
constexpr Duration slow_redial = std::chrono::seconds{15};
constexpr std::chrono::minutes time_of_quick_redials{1};
constexpr std::chrono::seconds time_between_registrations{2};
constexpr std::chrono::seconds time_to_learn_own_address{5};
constexpr std::size_t most_calls_being_answered = 1024;
constexpr std::size_t longest_hub_refusal = 200;

}  // namespace

HubClient::HubClient(Loop& loop, Router& router, const Key& key, HubChoice hub, Owner owner)
    : loop_(loop),
      router_(router),
      tls_(TlsRole::client, key),
      hub_(std::move(hub)),
      owner_(std::move(owner)) {
  tend_after({});
}

void HubClient::set_listing(bool is_listed, std::uint16_t port) {
  wants_listing_ = is_listed;
  listed_port_ = port;
  next_registration_at_ = {};
}

void HubClient::tend_after(Duration delay) {
  timer_ = std::make_shared<bool>();
  loop_.after(delay, [this, timer = std::weak_ptr{timer_}] {
    if (!timer.expired()) tend(std::chrono::steady_clock::now());
  });
}

void HubClient::tend(Instant now) {
  keep_registered(now);
  tend_datagrams(now);
  tend_after(!stream_ || claim_ ? busy_tending_interval : idle_tending_interval);
}

// ---- The stream ----

void HubClient::keep_registered(Instant now) {
  if (stream_) {
    if (status_.public_address) good_at_ = now;
    if (now < next_registration_at_) return;
    next_registration_at_ = now + time_between_registrations;
    send_registration();
    return;
  }
  if (now < next_dial_at_) return;
  if (!dial_) dial_.emplace(loop_, tls_, hub_.address, max_message_to_hub_bytes, now);
  const auto answer = dial_->advance(now);
  if (!answer) return;
  dial_.reset();
  const Result<> taken = answer->and_then([&](const OpenStream& open) { return take(open); });
  if (!taken) lose_hub(taken.error());
}

// The hub says where guests come from, which bans go by, so it must be the same as ever.
Result<> HubClient::take(const OpenStream& answer) {
  const KnownServers pins{hub_.known_hubs};
  if (auto trusted =
          pins.insist_on(hub_.address, answer.key, answer.stream->peer().ip.is_loopback());
      !trusted)
    return trusted;
  stream_ = answer.stream;
  stream_->set_events({.received = [this](const std::string& bytes) { receive(bytes); },
                       .closed = [this](const Error& cause) { lose_hub(cause); }});
  registration_.clear();
  send_registration();
  return {};
}

void HubClient::send_registration() {
  proto::ToHub message;
  message.set_version(hub_protocol_version);
  auto& wish = *message.mutable_host();
  wish.set_instance(hub_.instance);
  if (wants_listing_) {
    *wish.mutable_listing() = owner_.listing();
    wish.set_port(listed_port_);
  }
  const std::string bytes = message.SerializeAsString();
  if (std::exchange(registration_, bytes) == bytes) return;
  stream_->send(bytes);
  stream_->flush();
}

void HubClient::lose_hub(const Error& cause) {
  if (status_.trouble != cause.message) {
    diagnostic(Severity::warning, {}, "not registered with the hub {}, and trying again: {}",
               host_and_port(hub_.address), cause.message);
  }
  status_ = {.trouble = cause.message};
  owner_.report(status_);
  const Instant now = std::chrono::steady_clock::now();
  const Duration pause = now - good_at_ < time_of_quick_redials ? quick_redial : slow_redial;
  next_dial_at_ =
      now + Duration{std::uniform_int_distribution{pause.count() / 2, pause.count()}(jitter_)};
  stream_.reset();
}

void HubClient::receive(const std::string& bytes) {
  proto::FromHub message;
  if (!parse(bytes, message)) {
    lose_hub({"its answer makes no sense"});
  } else if (message.has_refusal()) {
    good_at_ = {};
    lose_hub({printable(message.refusal().substr(0, longest_hub_refusal))});
  } else if (message.has_registered()) {
    take(message.registered());
  } else if (message.has_call()) {
    answer(message.call());
  }
}

void HubClient::take(const proto::FromHub_Registered& registered) {
  const auto address = read_address(registered.address());
  if (!address) return;
  if (!status_.public_address)
    diagnostic(Severity::info, {}, "registered with the hub {}", host_and_port(hub_.address));
  status_ = {address->ip, registered.listed()};
  owner_.report(status_);
  relay_ = stream_->peer();
  const auto end = array_of<Ticket>(registered.ticket());
  if (std::exchange(relay_end_, end) != end) claim_.reset();
}

void HubClient::answer(const proto::FromHub_Call& call) {
  const auto ticket = array_of<Ticket>(call.ticket());
  const auto guest = read_address(call.address());
  if (!ticket || !guest || answering_.size() >= most_calls_being_answered) return;
  const auto socket = answering_.emplace(answering_.end(), loop_);
  const ConnectionId connection{call.connection()};
  socket->connect(stream_->peer(), [=, this](std::error_code error) {
    if (!error && socket->write_some(preamble_of(*ticket)) == preamble_bytes)
      owner_.welcome(std::move(*socket), *guest, connection);
    answering_.erase(socket);
    tend_after({});
  });
}

// ---- Datagrams ----

void HubClient::punch(const Punch& guests, std::function<void(const Address&)> reply) {
  punchings_.push_back({Puncher{guests}, std::move(reply),
                        std::chrono::steady_clock::now() + time_to_learn_own_address});
}

void HubClient::tend_datagrams(Instant now) {
  if (!relay_end_ || !owner_.has_guests()) {
    claim_.reset();
    punchings_.clear();
    return;
  }
  if (!claim_) claim_.emplace(*relay_end_);
  for (const PathNote& note : router_.take_notes(relay_, now)) claim_->hear(note);
  send_datagram(relay_, claim_->due(now));
  std::erase_if(punchings_, [&](const Punching& punching) {
    return punching.puncher.is_done() || (punching.reply && now > punching.gives_up_at);
  });
  if (!claim_->public_address()) return;
  for (auto& [puncher, reply, gives_up_at] : punchings_) {
    send_datagram(puncher.target(), puncher.due(now));
    if (reply) std::exchange(reply, nullptr)(*claim_->public_address());
  }
}

void HubClient::send_datagram(const Address& to, const std::optional<std::string>& datagram) {
  if (!datagram) return;
  writer_.send(router_.socket(), {to}, *datagram);
  writer_.flush();
}

}  // namespace fracas
