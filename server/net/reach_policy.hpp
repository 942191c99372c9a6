// Who may come in by the ways that Fracas itself has opened: through a router or a hub.
#pragma once

#include <filesystem>
#include <optional>

#include "shared/reach/invite.hpp"

namespace fracas {

enum class Entrance { port, router, hub };

struct HubChoice {
  ServerAddress address;
  std::uint32_t instance = 0;
  std::filesystem::path known_hubs;  // the folder of pinned keys

  bool operator==(const HubChoice&) const = default;
};

struct ReachPolicy {
  Digest secret{};  // that those of the links derive from
  std::optional<HubChoice> hub;
  bool is_listed = false;
  std::uint16_t listed_port = 0;  // at which a list may name the server's address; 0 hides that

  bool operator==(const ReachPolicy&) const = default;
};

// What a hello has from a link.
struct Pass {
  std::string secret;
  std::string room;
};

enum class Access { invited, open_to_all, denied };

// `room` is the one that the hello wants to join, if any.
[[nodiscard]] Access access_under(const ReachPolicy& policy, Entrance entrance,
                                  const std::optional<Pass>& pass, const std::string* room);

}  // namespace fracas
