// `fracas-server admin`: one request to a running server, and its reply on standard output.
#pragma once

#include <filesystem>

#include "proto/admin.pb.h"
#include "server/ops/config/config.hpp"

namespace fracas {

[[nodiscard]] Result<> run_admin(const proto::admin::Request& request,
                                 const std::filesystem::path& data, bool as_json);

// The folder that the settings name. If they name none: that of the user's own server, or else that
// of the one which the package runs.
[[nodiscard]] Result<std::filesystem::path> find_server_data(const ConfigSources& sources);

}  // namespace fracas
