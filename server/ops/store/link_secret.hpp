// What keeps a server's links working through a restart.
#pragma once

#include "server/database/database.hpp"

namespace fracas {

struct LinkSecret {
  std::uint32_t instance = 0;  // never changes
  Digest secret{};
};

// None before the first is saved.
[[nodiscard]] Result<std::optional<LinkSecret>> saved_link_secret(Database& database);
[[nodiscard]] Result<> save_link_secret(Database& database, const LinkSecret& link);

}  // namespace fracas
