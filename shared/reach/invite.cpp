#include "shared/reach/invite.hpp"

#include "proto/parse.hpp"
#include "proto/reach.pb.h"
#include "shared/base/text.hpp"
#include "shared/reach/fields.hpp"

namespace fracas {
namespace {

Result<Invite> read_invite(const std::string& payload) {
  const Error unreadable{"this link is from another version of Fracas"};
  proto::Invite fields;
  if (!parse(payload, fields)) return fail(unreadable);
  const auto key = array_of<Digest>(fields.key());
  if (!key || printable(fields.room()) != fields.room()) return fail(unreadable);
  Invite invite{{*key, fields.instance()},
                fields.room(),
                array_of<Ticket>(fields.secret()),
                {},
                read_endpoint(fields.hub())};
  for (const proto::Endpoint& endpoint : fields.addresses()) {
    if (const auto address = read_endpoint(endpoint)) invite.add(*address);
  }
  if (invite.addresses.empty() && !invite.hub)
    return fail("this link names no way to its game that this machine can take");
  return invite;
}

}  // namespace

void Invite::add(const ServerAddress& address) {
  if (addresses.size() < most_addresses_in_invite && std::ranges::count(addresses, address) == 0)
    addresses.push_back(address);
}

Ticket secret_for_room(const Digest& servers_secret, std::string_view room) {
  const Digest whole = sha256(bytes_of(servers_secret).append(room));
  Ticket secret{};
  std::copy_n(whole.begin(), secret.size(), secret.begin());
  return secret;
}

std::string to_string(const Invite& invite) {
  proto::Invite fields;
  fields.set_key(bytes_of(invite.server.key));
  fields.set_instance(invite.server.instance);
  fields.set_room(invite.room);
  if (invite.secret) fields.set_secret(bytes_of(*invite.secret));
  for (const ServerAddress& address : invite.addresses)
    write_endpoint(address, *fields.add_addresses());
  if (invite.hub) write_endpoint(*invite.hub, *fields.mutable_hub());
  return link_around(fields.SerializeAsString());
}

Result<Invite> parse_link(std::string_view text) {
  return payload_of_link(text).and_then(read_invite);
}

Result<Destination> parse_destination(std::string_view text) {
  const auto widen = [](auto place) { return Destination{std::move(place)}; };
  return has_link(text) ? parse_link(text).map(widen) : parse_server_address(text).map(widen);
}

std::string to_string(const Destination& destination) {
  return std::visit([](const auto& place) { return to_string(place); }, destination);
}

const std::string& room_of(const Destination& destination) {
  return std::visit([](const auto& place) -> const std::string& { return place.room; },
                    destination);
}

std::string secret_of(const Destination& destination) {
  const auto* invite = std::get_if<Invite>(&destination);
  return invite && invite->secret ? bytes_of(*invite->secret) : "";
}

}  // namespace fracas
