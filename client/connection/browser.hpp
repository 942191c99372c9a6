// Finds the servers on the local network and in some hubs' lists. It contacts no listed server.
#pragma once

#include <list>
#include <map>

#include "client/connection/adverts.hpp"

namespace fracas {

inline constexpr std::size_t most_local_servers = 256;

class Browser {
 public:
  Browser(Network& network, std::span<const ServerAddress> hubs);

  // Call it each frame. Returns whether `servers` has changed.
  bool update(Instant now);

  // Each once, with all the ways to it that are known.
  const std::vector<FoundServer>& servers() const { return servers_; }
  // A sentence for each hub that gave no list.
  const std::vector<std::string>& troubles() const { return troubles_; }
  // All hubs have answered or failed, and the local network has had time to.
  bool is_done() const { return asked_hubs_.empty() && questions_ > 2; }

 private:
  struct AskedHub {
    AskedHub(Network& network, const ServerAddress& hub, const std::string& request)
        : address(hub), exchange(network, hub, request) {}

    ServerAddress address;
    Exchange exchange;
  };
  struct Neighbour {
    FoundServer server;
    Instant heard_at;
  };

  bool search_local_network(Instant now);
  bool hear_hubs(Instant now);
  void gather();

  Network& network_;
  std::optional<UdpSocket> socket_;
  Instant next_question_at_;
  int questions_ = 0;
  std::map<ServerId, Neighbour> neighbours_;
  std::list<AskedHub> asked_hubs_;
  std::vector<FoundServer> listed_;
  std::vector<FoundServer> servers_;
  std::vector<std::string> troubles_;
};

}  // namespace fracas
