#include "shared/transport/dial.hpp"

#include <thread>
#include <utility>

namespace fracas {
namespace {

constexpr std::chrono::milliseconds time_between_attempts{250};

}  // namespace

Dial::Dial(Loop& loop, TlsContext tls, ServerAddress address, std::size_t largest_message,
           Instant now, std::optional<Preamble> preamble)
    : loop_(loop),
      tls_(std::move(tls)),
      address_(std::move(address)),
      largest_message_(largest_message),
      began_at_(now),
      preamble_(std::move(preamble)) {
  if (const auto ip = parse_ip_address(address_.host)) {
    untried_.push_back(Address{*ip, address_.port});
    return;
  }
  // A lookup can't be cancelled, so it gets a thread that nobody has to wait for.
  std::packaged_task lookup{[target = address_] { return resolve(target.host, target.port); }};
  lookup_ = lookup.get_future();
  std::thread{std::move(lookup)}.detach();
}

std::optional<Result<OpenStream>> Dial::advance(Instant now) {
  if (handshake_) {
    return handshake_->map(
        [&](const PublicKey& key) { return OpenStream{stream_, key, preamble_reply_}; });
  }
  if (stream_ || connected_) {
    if (now - began_at_ < time_to_shake_hands) return std::nullopt;
    return fail("{} took the connection and then didn't answer", host_and_port(address_));
  }
  if (const auto connecting = connect(now); !connecting) return fail(connecting.error());
  if (now - began_at_ < time_to_connect) return std::nullopt;
  if (lookup_.valid()) return fail("can't find the host {}: no name server answers", address_.host);
  return fail("no answer from {}; check the address and the firewall", host_and_port(address_));
}

Result<> Dial::connect(Instant now) {
  if (lookup_.valid()) {
    if (lookup_.wait_for(Duration::zero()) != std::future_status::ready) return {};
    const auto addresses = lookup_.get();
    if (!addresses) return fail(addresses.error());
    untried_.assign(addresses->begin(), addresses->end());
  }
  if (!untried_.empty() && (attempts_.empty() || now >= next_attempt_at_)) try_next(now);
  if (!attempts_.empty()) return {};
  if (connect_failure_ == std::errc::connection_refused) {
    return fail("no server is running at {} (connection refused)", host_and_port(address_));
  }
  return fail("can't reach {}: {}", host_and_port(address_), connect_failure_.message());
}

void Dial::try_next(Instant now) {
  const auto attempt = attempts_.emplace(attempts_.end(), loop_);
  attempt->connect(untried_.front(), [this, attempt](std::error_code error) {
    if (!error) {
      send_preamble(std::move(*attempt));
      return;
    }
    // A refusal says more than that another of the addresses is out of reach.
    if (connect_failure_ != std::errc::connection_refused) connect_failure_ = error;
    attempts_.erase(attempt);
  });
  untried_.pop_front();
  next_attempt_at_ = now + time_between_attempts;
}

void Dial::send_preamble(TcpSocket socket) {
  attempts_.clear();
  if (!preamble_) {
    shake_hands(std::move(socket));
    return;
  }
  connected_ = std::move(socket);
  // A new connection has room for so few bytes, and the reply shows a failure.
  std::ignore = connected_->write_some(preamble_->bytes);
  connected_->read_exactly(preamble_->reply_size, [this](std::string reply) {
    preamble_reply_ = std::move(reply);
    if (const Result<> accepted = preamble_->check(preamble_reply_)) {
      shake_hands(*std::exchange(connected_, std::nullopt));
    } else {
      handshake_ = fail(accepted.error());
    }
  });
}

void Dial::shake_hands(TcpSocket socket) {
  stream_ = Stream::open(loop_, std::move(socket), tls_, largest_message_,
                         {.opened = [this](const PublicKey& key) { handshake_ = key; },
                          .received = [](const std::string&) {},
                          .closed =
                              [this](const Error& cause) {
                                handshake_ = fail("can't connect to {}: {}",
                                                  host_and_port(address_), cause.message);
                              }});
}

}  // namespace fracas
