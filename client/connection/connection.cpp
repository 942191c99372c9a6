#include "client/connection/connection.hpp"

#include <algorithm>
#include <cctype>

#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

// The pause doubles with each attempt that fails, or whose stream doesn't last.
constexpr Duration shortest_pause = std::chrono::milliseconds{500};
// Short enough that players are back within 3 s of a restart, however long the server was down.
constexpr Duration longest_pause = std::chrono::milliseconds{1500};
constexpr Duration lasting_stream = std::chrono::seconds{5};

LinkSettings completed(LinkSettings settings, const Destination& destination,
                       const Identity& identity) {
  settings.window = identity.window();
  settings.room = room_of(destination);
  settings.invite_secret = secret_of(destination);
  return settings;
}

std::string as_sentence(std::string words) {
  words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
  return words + '.';
}

}  // namespace

Connection::Connection(Network& network, const Identity& identity, Destination destination,
                       LinkSettings settings)
    : network_(network),
      tls_(identity.tls()),
      destination_(std::move(destination)),
      link_(completed(std::move(settings), destination_, identity), *this, network.packs),
      jitter_(std::random_device{}()) {
  if (const auto* invite = std::get_if<Invite>(&destination_)) trusted_key_ = invite->server.key;
}

void Connection::update(Instant now, const Controls& controls) {
  now_ = now;
  network_.poll(now);
  datagrams_.receive([&](std::string_view bytes, Instant arrived) {
    link_.receive_datagram(bytes, std::min(arrived, now));
  });
  keep_connected();
  if (auto message = datagrams_.advance(now, stream_ != nullptr, link_.wants_stream()))
    send_message(std::move(*message));
  link_.update(now, controls);
}

Invite Connection::invite() const {
  if (const auto* invite = std::get_if<Invite>(&destination_)) return *invite;
  return {.server = {trusted_key_.value_or(Digest{})},
          .room = link_.room(),
          .addresses = {{address().host, address().port}}};
}

bool Connection::is_relayed() const {
  return link_.stats().on_stream ? datagrams_.stream_is_relayed()
                                 : datagrams_.datagram_was_relayed();
}

void Connection::keep_connected() {
  const bool ended = link_.phase() == LinkPhase::ended;
  if (ended) {
    stream_.reset();
    datagrams_.close();
    changed_key_.reset();
  }
  if (ended || changed_key_ || (connected_at_ && !link_.wants_connection())) {
    dial_.reset();
    return;
  }
  if (!dial_ && now_ < next_dial_at_) return;
  if (!dial_) dial_.emplace(network_.loop, tls_, destination_, now_);
  const auto answer = dial_->advance(now_);
  if (!answer) return;
  dial_.reset();
  wait_before_dialling();
  const auto taken = answer->and_then([&](const Arrival& arrival) { return take(arrival); });
  if (taken) return;
  trouble_ = as_sentence(taken.error().message);
  // A first failure is most likely a wrong address, which waiting won't mend.
  if (!connected_at_) link_.abandon(trouble_);
}

void Connection::wait_before_dialling() {
  pause_ = std::clamp(2 * pause_, shortest_pause, longest_pause);
  // Spreads out the crowd that a restart sends away all at once.
  std::uniform_int_distribution<Duration::rep> spread{pause_.count() / 2, pause_.count()};
  next_dial_at_ = now_ + Duration{spread(jitter_)};
}

Result<> Connection::take(const Arrival& arrival) {
  const OpenStream& answer = arrival.open;
  const auto trusted = trust(answer);
  if (!trusted) return fail(trusted.error());
  if (!*trusted) {
    changed_key_ = answer.key;
    return {};
  }
  if (auto aimed = datagrams_.follow(arrival, !secret_of(destination_).empty()); !aimed)
    return aimed;
  stream_ = answer.stream;
  stream_->set_events({.received = [this](const std::string& message) { receive(message); },
                       .closed =
                           [this](const Error& cause) {
                             stream_.reset();
                             trouble_ = as_sentence(cause.message);
                             if (now_ - *connected_at_ > lasting_stream) pause_ = {};
                             link_.stream_closed();
                           }});
  connected_at_ = now_;
  trouble_.clear();
  Secret secret{};
  stream_->tls().export_secret(secret_label, secret);
  link_.connected(secret, now_);
  return {};
}

void Connection::receive(const std::string& message) {
  if (const auto punch = read_punch(message)) {
    datagrams_.punch_toward(*punch);
  } else {
    link_.receive_message(message, now_);
  }
}

Result<bool> Connection::trust(const OpenStream& answer) {
  if (trusted_key_) return *trusted_key_ == answer.key.fingerprint;
  if (const auto& pins = network_.known_servers) {
    using enum KnownServers::Pin;
    const auto pin_status =
        pins->check(address(), answer.key, answer.stream->peer().ip.is_loopback());
    if (pin_status == changed) return false;
    if (pin_status == first_met) return remember(answer.key).map([] { return true; });
  }
  trusted_key_ = answer.key.fingerprint;
  return true;
}

Result<> Connection::remember(const PublicKey& key) {
  trusted_key_ = key.fingerprint;
  return network_.known_servers ? network_.known_servers->remember(address(), key) : Result<>{};
}

std::string Connection::explain_changed_key() const {
  return fmt::format(
      "The server at {} has another key than it had before. Either it was set up anew, or somebody "
      "is posing as it. Your name and password have not been sent. Accept the new key only if the "
      "operator confirms it: {}",
      host_and_port(address()), to_hex(changed_key_.value().fingerprint));
}

void Connection::accept_changed_key() {
  if (!changed_key_) return;
  const auto remembered = remember(*std::exchange(changed_key_, std::nullopt));
  if (!remembered) link_.abandon(as_sentence(remembered.error().message));
  next_dial_at_ = now_;
}

void Connection::send_message(std::string message) {
  if (!stream_) return;
  stream_->send(std::move(message));
  stream_->flush();
}

void Connection::send_datagram(std::string_view datagram) { datagrams_.send(datagram); }

}  // namespace fracas
