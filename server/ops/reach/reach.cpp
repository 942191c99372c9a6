#include "server/ops/reach/reach.hpp"

#include "proto/reach.pb.h"
#include "server/net/greeting.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/reach/fields.hpp"

namespace fracas {

Result<> Reach::load() {
  return store_.now(saved_link_secret).map([&](const std::optional<LinkSecret>& saved) {
    link_ = saved.value_or(unguessable<LinkSecret>());
    if (!saved) store_.later(save_link_secret, link_);
  });
}

void Reach::configure(const ReachConfig& config) {
  config_ = config;
  const Address listening = host_.address();
  if (!config.discoverable || listening.ip.is_loopback()) {
    responder_.reset();
  } else if (!responder_) {
    if (auto socket = open_discovery_socket(discovery_port)) {
      responder_.emplace(std::move(*socket));
    } else {
      diagnostic(Severity::warning, {},
                 "games on the local network won't find this server: UDP port {}: {}",
                 discovery_port, socket.error().message());
    }
  }
  if (!config.port_mapping) {
    mapper_.reset();
  } else if (!mapper_ && listening.ip.is_loopback()) {
    mapper_ = fail("the server listens only on {}", to_string(listening.ip));
  } else if (!mapper_) {
    mapper_ = host_.open_port_for_router().map([&](std::uint16_t tcp_port) {
      return std::make_unique<PortMapper>(tcp_port, listening.port);
    });
  }
  apply_policy();
}

void Reach::tend(const std::string& server_name) {
  apply_policy();
  if (responder_) responder_->answer_waiting([&] { return advert(server_name); });
}

void Reach::renew_link() {
  link_.secret = unguessable<Digest>();
  store_.later(save_link_secret, link_);
  apply_policy();
}

void Reach::apply_policy() {
  ReachPolicy policy{.secret = link_.secret, .is_listed = config_.listed && config_.hub};
  if (config_.hub) policy.hub = {*config_.hub, link_.instance, known_hubs_};
  const auto forwarded = router_outcome();
  if (!is_home_game_)
    policy.listed_port = forwarded && *forwarded ? (*forwarded)->port : host_.address().port;
  if (std::exchange(applied_, policy) != policy) host_.set_reach(policy);
}

bool Reach::is_settled() const {
  const HubStatus hub = host_.hub_status();
  return (!mapper_ || router_outcome()) &&
         (!config_.hub || hub.public_address || !hub.trouble.empty());
}

std::optional<Result<Address>> Reach::router_outcome() const {
  if (!mapper_) return std::nullopt;
  if (!*mapper_) return fail(mapper_->error());
  return (**mapper_)->outcome();
}

std::vector<Address> Reach::own_listening_addresses() const {
  const Address listening = host_.address();
  if (!listening.ip.is_wildcard()) return {listening};
  std::vector<Address> addresses;
  for (const OwnAddress& own : own_addresses()) {
    if (!own.ip.is_loopback() && own.ip.scope == 0 && (own.ip.is_v4() || !listening.ip.is_v4()))
      addresses.push_back({own.ip, listening.port});
  }
  if (addresses.empty()) addresses.push_back({IpAddress::v4({127, 0, 0, 1}), listening.port});
  return addresses;
}

Invite Reach::invite(const std::string& room) const {
  Invite invite{{key_, link_.instance}, room, secret_for_room(link_.secret, room), {}, config_.hub};
  const Address listening = host_.address();
  if (!config_.public_address.empty())
    invite.add(*parse_server_address(config_.public_address, listening.port));
  // The hub's view serves where somebody has forwarded the port by hand, as in a cloud.
  if (const auto forwarded = router_outcome(); forwarded && *forwarded) {
    invite.add(server_address_of(**forwarded));
  } else if (const auto seen = host_.hub_status().public_address;
             seen && !listening.ip.is_loopback()) {
    invite.add(server_address_of({*seen, listening.port}));
  }
  for (const Address& address : own_listening_addresses()) invite.add(server_address_of(address));
  return invite;
}

std::string Reach::advert(const std::string& server_name) const {
  proto::Advert advert;
  advert.set_key(bytes_of(key_));
  advert.set_instance(link_.instance);
  const Address listening = host_.address();
  advert.mutable_address()->set_port(listening.port);
  if (!listening.ip.is_wildcard())
    write_endpoint(server_address_of(listening), *advert.mutable_address());
  *advert.mutable_listing() = advertised_listing(server_name, host_.statuses());
  return advert.SerializeAsString();
}

}  // namespace fracas
