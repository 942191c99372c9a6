// `fracas-server admin`: one request to a running server, and its reply on standard output.
#pragma once

#include <filesystem>
#include <variant>

#include "proto/admin.pb.h"
#include "server/ops/config/config.hpp"
#include "shared/transport/address.hpp"

namespace fracas {

// The server is one's own, by its data folder, or a remote one.
[[nodiscard]] Result<> run_admin(const proto::admin::Request& request,
                                 const std::variant<std::filesystem::path, ServerAddress>& server,
                                 bool as_json);

// The folder that the settings name. If they name none: that of the user's own server, or else that
// of the one which the package runs.
[[nodiscard]] Result<std::filesystem::path> find_server_data(const ConfigSources& sources);

}  // namespace fracas
