// The ways to a server besides its address: the local network, the router and a hub; and the link
// that names them all.
#pragma once

#include "server/net/host.hpp"
#include "server/ops/config/config.hpp"
#include "server/ops/reach/discovery_responder.hpp"
#include "server/ops/reach/port_mapper.hpp"
#include "server/ops/store/link_secret.hpp"
#include "server/ops/store/store.hpp"

namespace fracas {

// For the server's own thread.
class Reach {
 public:
  // A home game's address stays out of lists.
  Reach(Host& host, Store& store, const Digest& key, std::filesystem::path known_hubs,
        bool is_home_game)
      : host_(host),
        store_(store),
        key_(key),
        known_hubs_(std::move(known_hubs)),
        is_home_game_(is_home_game) {}

  [[nodiscard]] Result<> load();
  void configure(const ReachConfig& config);
  // Call it a few times a second, once the host has started.
  void tend(const std::string& server_name);
  // Ends all earlier links. It waits for no disk.
  void renew_link();

  const ReachConfig& config() const { return config_; }
  // Neither the router nor the hub is still being asked for the first time.
  [[nodiscard]] bool is_settled() const;
  // Nothing unless the router was asked, and has answered or not.
  [[nodiscard]] std::optional<Result<Address>> router_outcome() const;
  [[nodiscard]] std::vector<Address> own_listening_addresses() const;
  [[nodiscard]] Invite invite(const std::string& room) const;

 private:
  void apply_policy();
  std::string advert(const std::string& server_name) const;

  Host& host_;
  Store& store_;
  const Digest key_;
  const std::filesystem::path known_hubs_;
  const bool is_home_game_;
  LinkSecret link_;
  ReachConfig config_;
  ReachPolicy applied_;
  std::optional<DiscoveryResponder> responder_;
  std::optional<Result<std::unique_ptr<PortMapper>>> mapper_;
};

}  // namespace fracas
