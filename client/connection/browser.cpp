#include "client/connection/browser.hpp"

#include "proto/reach.pb.h"
#include "shared/reach/discovery.hpp"

namespace fracas {
namespace {

// The first two come quickly, as a broadcast is easily lost.
constexpr Duration first_question_interval = std::chrono::milliseconds{500};
constexpr Duration question_interval = std::chrono::seconds{2};
constexpr Duration neighbours_lifetime = 3 * question_interval;

void add_ways(Invite& invite, const Invite& more) {
  for (const ServerAddress& address : more.addresses) invite.add(address);
  if (!invite.hub) invite.hub = more.hub;
}

}  // namespace

Browser::Browser(Network& network, std::span<const ServerAddress> hubs) : network_(network) {
  if (auto socket = open_discovery_socket(0)) {
    socket_ = std::move(*socket);
  } else {
    troubles_.push_back(
        fmt::format("Can't search the local network: {}.", socket.error().message()));
  }
  proto::ToHub request;
  request.set_version(hub_protocol_version);
  request.mutable_list();
  for (const ServerAddress& hub : hubs)
    asked_hubs_.emplace_back(network, hub, request.SerializeAsString());
}

bool Browser::update(Instant now) {
  const bool has_local_news = search_local_network(now);
  if (!hear_hubs(now) && !has_local_news) return false;
  gather();
  return true;
}

bool Browser::search_local_network(Instant now) {
  const bool asks = now >= next_question_at_;
  if (asks)
    next_question_at_ = now + (++questions_ <= 2 ? first_question_interval : question_interval);
  if (!socket_) return false;
  if (asks) {
    for (const IpAddress& group : everybody_on(own_addresses()))
      network_.writer.send(*socket_, {{group, discovery_port}}, discovery_question());
    network_.writer.flush();
  }
  const auto hear = [&](const AddressPair& addresses, std::string_view datagram) {
    auto server = read_local_advert(datagram, addresses.remote.ip);
    if (!server || !is_on_link(addresses.remote.ip, own_addresses())) return;
    const ServerId id = server->invite.server;
    if (const auto known = neighbours_.find(id); known != neighbours_.end()) {
      add_ways(known->second.server.invite, server->invite);
      known->second = {{known->second.server.invite, server->info, true}, now};
    } else if (neighbours_.size() < most_local_servers) {
      neighbours_[id] = {std::move(*server), now};
    }
  };
  const std::size_t heard = network_.reader.drain(*socket_, most_local_servers, hear);
  return heard + std::erase_if(neighbours_,
                               [&](const auto& entry) {
                                 return now - entry.second.heard_at > neighbours_lifetime;
                               }) >
         0;
}

bool Browser::hear_hubs(Instant now) {
  return asked_hubs_.remove_if([&](AskedHub& hub) {
    const auto& answer = hub.exchange.update(now);
    if (!answer) return false;
    const auto list = answer->and_then(
        [&](const std::string& bytes) { return read_hub_list(bytes, hub.address); });
    if (list) {
      listed_.insert(listed_.end(), list->begin(), list->end());
    } else {
      troubles_.push_back(fmt::format("The hub {} gave no list: {}.", host_and_port(hub.address),
                                      list.error().message));
    }
    return true;
  }) > 0;
}

void Browser::gather() {
  servers_.clear();
  std::map<ServerId, std::size_t> places;
  const auto add = [&](const FoundServer& server) {
    const auto [place, is_new] = places.try_emplace(server.invite.server, servers_.size());
    if (is_new) {
      servers_.push_back(server);
    } else {
      add_ways(servers_[place->second].invite, server.invite);
    }
  };
  for (const auto& [id, neighbour] : neighbours_) add(neighbour.server);
  std::ranges::for_each(listed_, add);
}

}  // namespace fracas
