#include "client/connection/exchange.hpp"

#include "client/connection/identity.hpp"

namespace fracas {

const std::optional<Result<std::string>>& Exchange::update(Instant now) {
  network_.poll(now);
  if (answer_) return answer_;
  if (stream_) {
    if (now - asked_at_ < time_to_connect) return answer_;
    const Address peer = std::exchange(stream_, nullptr)->peer();
    return answer_ = fail("no answer from {}", to_string(peer));
  }
  if (!approach_) approach_.emplace(network_.loop, Identity::throw_away().tls(), destination_, now);
  if (const auto arrival = approach_->advance(now)) {
    approach_.reset();
    if (!*arrival) return answer_ = fail(arrival->error());
    asked_at_ = now;
    ask(**arrival);
  }
  return answer_;
}

void Exchange::ask(const Arrival& arrival) {
  stream_ = arrival.open.stream;
  // The kernel knows the time only as far as a hub. The clock's includes the wait for a frame.
  const auto take = [this, is_relayed = arrival.relay_end.has_value()](std::string message) {
    answer_ = std::move(message);
    round_trip_ = is_relayed ? std::chrono::steady_clock::now() - asked_at_ : stream_->round_trip();
    stream_.reset();
  };
  const auto give_up = [this](const Error& cause) {
    answer_ = fail("no answer from {}: {}", to_string(stream_->peer()), cause.message);
    stream_.reset();
  };
  stream_->set_events({.received = take, .closed = give_up});
  stream_->send(request_);
  stream_->flush();
}

}  // namespace fracas
