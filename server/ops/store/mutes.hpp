// Who may not chat. A mute belongs to an identity and a room's name, and lasts until it is lifted.
#pragma once

#include <map>
#include <set>
#include <string>

#include "server/database/database.hpp"
#include "shared/base/digest.hpp"

namespace fracas {

// By the room's name.
using Mutes = std::map<std::string, std::set<Digest>>;

[[nodiscard]] Result<> save_mute(Database& database, const std::string& room,
                                 const Digest& identity, bool muted);
[[nodiscard]] Result<Mutes> saved_mutes(Database& database);

}  // namespace fracas
