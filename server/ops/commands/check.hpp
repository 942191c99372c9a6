// `fracas-server check`: every fault of the config and its packs, or else the settings in force.
#pragma once

#include "server/ops/config/config.hpp"

namespace fracas {

// Returns the exit status.
[[nodiscard]] int run_check(const ConfigSources& sources, bool as_json);

}  // namespace fracas
