#include "server/hub/registry.hpp"

#include "proto/reach.pb.h"
#include "shared/reach/fields.hpp"

namespace fracas {
namespace {

void tell(Stream& stream, const proto::FromHub& message) {
  stream.send(message.SerializeAsString());
  stream.flush();
}

}  // namespace

Result<> Registry::add(const ServerId& server, const std::shared_ptr<Stream>& stream) {
  const IpAddress ip = stream->peer().ip;
  if (entries_.size() >= limits_.hosts) return fail("it has no place for another host");
  if (limits_.counts(ip) && tally_.count(ip) >= limits_.hosts_per_address)
    return fail("it takes only {} hosts from one address", limits_.hosts_per_address);
  entries_[server] = {stream, relay_.add_end()};
  tally_.add(ip);
  counters_.hosts = entries_.size();
  confirm(server, false);
  return {};
}

void Registry::remove(const ServerId& server) {
  const Entry entry = entries_.extract(server).mapped();
  relay_.remove_end(entry.relay_end);
  tally_.remove(entry.stream->peer().ip);
  counters_.hosts = entries_.size();
}

std::optional<Ticket> Registry::relay_end_of(const ServerId& server) const {
  const auto found = entries_.find(server);
  return found == entries_.end() ? std::nullopt : std::optional{found->second.relay_end};
}

void Registry::confirm(const ServerId& server, bool is_listed) const {
  const Entry& entry = entries_.at(server);
  proto::FromHub message;
  auto& registered = *message.mutable_registered();
  registered.set_ticket(bytes_of(entry.relay_end));
  write_endpoint(server_address_of(entry.stream->peer()), *registered.mutable_address());
  registered.set_listed(is_listed);
  tell(*entry.stream, message);
}

void Registry::call(const ServerId& server, const Address& guest, ConnectionId connection,
                    Answer answer) {
  const auto ticket = unguessable<Ticket>();
  calls_[ticket] = std::move(answer);
  loop_.after(time_to_answer_a_call, [this, ticket] { end_call(ticket, std::nullopt); });
  proto::FromHub message;
  auto& fields = *message.mutable_call();
  fields.set_ticket(bytes_of(ticket));
  fields.set_connection(static_cast<std::uint64_t>(connection));
  write_endpoint(server_address_of(guest), *fields.mutable_address());
  tell(*entries_.at(server).stream, message);
}

bool Registry::end_call(const Ticket& call, std::optional<TcpSocket> socket) {
  const auto waiting = calls_.extract(call);
  if (!waiting.empty()) waiting.mapped()(std::move(socket));
  return !waiting.empty();
}

}  // namespace fracas
