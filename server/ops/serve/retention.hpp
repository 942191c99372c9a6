// Deleting old event logs, which happens only where the operator has set a limit.
#pragma once

#include <filesystem>
#include <set>

#include "server/ops/config/config.hpp"

namespace fracas {

// Keeps the newest. It leaves the `spared`, and any that another server is writing.
void delete_old_logs(const std::filesystem::path& folder, const Retention& retention,
                     const std::set<std::filesystem::path>& spared);

}  // namespace fracas
