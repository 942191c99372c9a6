#include "server/ops/admin/invitation.hpp"

#include <fmt/ranges.h>

#include "proto/admin.pb.h"
#include "server/ops/admin/room_commands.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

std::string words_on_router(const Reach& reach) {
  if (!reach.config().port_mapping) return "";
  const auto outcome = reach.router_outcome();
  if (!outcome) return "Asking the router to open a port.";
  if (!*outcome) return fmt::format("The router's port is not open: {}.", outcome->error().message);
  return fmt::format("The router has opened port {}, until the game ends.", (*outcome)->port);
}

std::string words_on_hub(const ReachConfig& config, const HubStatus& status) {
  if (!config.hub) return "";
  const std::string name = host_and_port(*config.hub);
  if (status.public_address) return fmt::format("The hub {} puts guests through.", name);
  if (status.trouble.empty()) return fmt::format("Calling the hub {}.", name);
  return fmt::format("The hub {} is of no help yet: {}.", name, status.trouble);
}

std::string words_on_reach(const Reach& reach, const HubStatus& hub) {
  if (hub.is_listed) return "Anybody can join: the game is in the hub's public list.";
  const auto forwarded = reach.router_outcome();
  if (hub.public_address || (forwarded && *forwarded))
    return "Whoever has the link can join from anywhere, and so can all who reach this machine's "
           "address.";
  return "Only those who reach this machine's address can join. At home, that is your own network.";
}

}  // namespace

Deed change_reach(const Order& order) {
  Reach& reach = order.server.reach();
  ReachConfig config = reach.config();
  const Overrides changes = changes_in(order.request).settings;
  if (auto read = apply_overrides(switchable_settings(config), changes); !read)
    return fail(read.error());
  if (config.listed && !config.hub) return fail("a game can be listed only on a hub");
  Words deeds;
  if (!changes.empty()) {
    reach.configure(config);
    deeds.push_back(
        fmt::format("set listed {} and port_mapping {}", config.listed, config.port_mapping));
  }
  if (order.request.renew()) {
    reach.renew_link();
    deeds.emplace_back("made a new link");
  }
  return fmt::to_string(fmt::join(deeds, ", and "));
}

AdminReply report_invitation(Server& server, const AdminRequest& request) {
  const Reach& reach = server.reach();
  const HubStatus hub = server.host().hub_status();
  AdminReply reply;
  auto& invitation = *reply.mutable_invitation();
  invitation.set_link(to_string(reach.invite(request.room())));
  invitation.set_router(printable(words_on_router(reach)));
  invitation.set_hub(printable(words_on_hub(reach.config(), hub)));
  invitation.set_reach(words_on_reach(reach, hub));
  invitation.set_port_mapping(reach.config().port_mapping);
  invitation.set_listed(reach.config().listed);
  for (const Address& address : reach.own_listening_addresses())
    invitation.add_addresses(to_string(address));
  return reply;
}

}  // namespace fracas
