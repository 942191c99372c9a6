#include "tests/support/hub/bare_ends.hpp"

#include <cstring>
#include <stdexcept>
#include <thread>

#include <sys/socket.h>

#include "proto/reach.pb.h"
#include "shared/reach/fields.hpp"
#include "tests/support/process.hpp"

namespace fracas {

void run_until(Loop& loop, const std::function<bool()>& condition) {
  const Instant deadline = std::chrono::steady_clock::now() + patience;
  for (; !condition(); std::this_thread::sleep_for(std::chrono::microseconds{100})) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("it never came to pass");
    loop.poll(std::chrono::milliseconds{5});
  }
}

UdpSocket loopback_udp_socket() {
  return UdpSocket::bind({IpAddress::v4({127, 0, 0, 1}), 0}).value();
}

void send_datagram(const UdpSocket& socket, const Address& to, std::string_view datagram) {
  static thread_local UdpWriter writer;
  writer.send(socket, {to}, datagram);
  writer.flush();
}

std::string receive_datagram(const UdpSocket& socket) {
  socket.await_datagram(patience);
  std::string datagram(datagram_capacity, '\0');
  const auto size = recv(socket.native(), datagram.data(), datagram.size(), 0);
  if (size < 0) throw std::runtime_error("no datagram came");
  return datagram.substr(0, static_cast<std::size_t>(size));
}

void claim_relay_end(const UdpSocket& socket, const Address& hub, const Ticket& ticket) {
  PathNote claim{.ticket = ticket};
  for (int round = 0; round < 2; ++round) {
    send_datagram(socket, hub, datagram_of(claim));
    claim.cookie = read_path_note(receive_datagram(socket)).value().cookie;
  }
}

BareHost::BareHost(Loop& loop, const Address& hub, const Key& key, const std::string& wish)
    : id{key.fingerprint()} {
  Dial dial{loop, {TlsRole::client, key}, server_address_of(hub), max_message_from_hub_bytes, {}};
  std::optional<Result<OpenStream>> answer;
  run_until(loop, [&] { return (answer = dial.advance({})).has_value(); });
  is_closed = !*answer;
  if (is_closed) return;
  stream = (*answer)->stream;
  stream->set_events({.received = [this, &loop](const std::string& bytes) { receive(loop, bytes); },
                      .closed = [this](const Error& /*cause*/) { is_closed = true; }});
  stream->send(wish);
  stream->flush();
  run_until(loop, [&] { return relay_end || is_closed; });
}

std::string BareHost::registration(std::uint32_t instance) {
  proto::ToHub message;
  message.set_version(hub_protocol_version);
  message.mutable_host()->set_instance(instance);
  return message.SerializeAsString();
}

void BareHost::receive(Loop& loop, const std::string& bytes) {
  proto::FromHub message;
  message.ParseFromString(bytes);
  if (message.has_refusal()) refusal = message.refusal();
  if (message.has_registered()) {
    relay_end = array_of<Ticket>(message.registered().ticket());
    is_listed = message.registered().listed();
  }
  if (!message.has_call()) return;
  TcpSocket& socket = answers.emplace_back(loop);
  socket.connect(stream->peer(), [this, &socket, call = message.call()](std::error_code /*error*/) {
    std::ignore = socket.write_some(preamble_of(array_of<Ticket>(call.ticket()).value()));
    called_connections.push_back(call.connection());
  });
}

BareGuest::BareGuest(Loop& loop, const Address& hub, const ServerId& server) : socket(loop) {
  std::optional<std::string> reply;
  socket.connect(hub, [&](std::error_code /*error*/) {
    std::ignore = socket.write_some(preamble_of(server));
    socket.read_exactly(reply_to_guest({}).size(),
                        [&](std::string bytes) { reply = std::move(bytes); });
  });
  run_until(loop, [&] { return reply.has_value(); });
  if (reply->empty()) return;
  verdict = static_cast<CallVerdict>(reply->front());
  relay_end = ticket_in(*reply);
}

std::string datagram_for(std::uint64_t connection, std::size_t size, char filling) {
  std::string datagram(size, filling);
  std::memcpy(datagram.data(), &connection, sizeof connection);
  return datagram;
}

}  // namespace fracas
