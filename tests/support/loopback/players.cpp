#include "tests/support/loopback/players.hpp"

#include <gtest/gtest.h>

#include "proto/wire.pb.h"
#include "tests/support/process.hpp"

namespace fracas {

Connection& Players::dial(const std::string& address, LinkSettings settings,
                          const Identity& identity) {
  return connections_.emplace_back(network_, identity, parse_destination(address).value(),
                                   std::move(settings));
}

Connection& Players::join(const std::string& address, LinkSettings settings,
                          const Identity& identity) {
  Connection& connection = dial(address, std::move(settings), identity);
  EXPECT_TRUE(until([&] {
    return is_playing(connection) || connection.link().phase() == LinkPhase::ended ||
           connection.changed_key();
  }));
  return connection;
}

void Players::drop(const Connection& connection) {
  connections_.remove_if([&](const Connection& other) { return &other == &connection; });
}

bool Players::until(const std::function<bool()>& condition) {
  return eventually([&] {
    const Instant now = std::chrono::steady_clock::now();
    network_.poll(now);
    for (Connection& connection : connections_) connection.update(now, {});
    return condition();
  });
}

bool Players::keeps_playing(const Connection& connection) {
  const std::uint64_t wanted = connection.link().stats().snapshots + 30;
  return until(
      [&] { return connection.link().stats().snapshots >= wanted && is_playing(connection); });
}

bool is_playing(const Connection& connection) {
  return connection.link().phase() == LinkPhase::playing;
}

std::optional<RefusalReason> refusal_of(const Connection& connection) {
  const Link& link = connection.link();
  return link.phase() == LinkPhase::ended ? link.ending().refusal : std::nullopt;
}

BareClient::BareClient(std::uint16_t port) {
  Dial dial{loop_, Identity::throw_away().tls(), {"127.0.0.1", port}, max_server_message_bytes, {}};
  std::optional<Result<OpenStream>> answer;
  EXPECT_TRUE(eventually([&] {
    poll();
    answer = dial.advance({});
    return answer.has_value();
  }));
  stream_ = answer.value().value().stream;
  stream_->set_events({.received =
                           [this](const std::string& bytes) {
                             proto::ServerMessage message;
                             EXPECT_TRUE(message.ParseFromString(bytes));
                             if (message.has_refusal())
                               refusal_ = read_refusal(message.refusal()).reason;
                           },
                       .closed = [this](const Error&) { closed_ = true; }});
}

void BareClient::send(std::string message) {
  stream_->send(std::move(message));
  stream_->flush();
}

void BareClient::say_hello(std::uint32_t version, const std::string& name) {
  proto::ClientMessage message;
  message.mutable_hello()->set_protocol_version(version);
  message.mutable_hello()->mutable_join()->set_name(name);
  send(message.SerializeAsString());
}

void BareClient::poll() { loop_.poll(std::chrono::seconds{1}); }

std::optional<RefusalReason> BareClient::await_end() {
  EXPECT_TRUE(eventually([this] {
    poll();
    return closed_;
  }));
  return refusal_;
}

std::string chat_message(const std::string& text) {
  proto::ClientMessage message;
  message.mutable_chat()->set_text(text);
  return message.SerializeAsString();
}

}  // namespace fracas
