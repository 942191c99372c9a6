// Who a user is to every server, in the game and as a remote admin: one key, and no account.
#pragma once

#include <filesystem>

#include "shared/transport/key.hpp"

namespace fracas {

[[nodiscard]] std::filesystem::path identities_folder();

// Made at its first use.
[[nodiscard]] Result<Key> user_key(const std::filesystem::path& folder);

}  // namespace fracas
