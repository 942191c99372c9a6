// The admin commands that change nothing.
#pragma once

#include <string>
#include <vector>

#include "proto/admin.pb.h"
#include "server/ops/admin/targets.hpp"
#include "server/ops/serve/server.hpp"

namespace fracas {

using AdminRequest = proto::admin::Request;
using AdminReply = proto::admin::Reply;

// In that room, or with an empty name in all; with `recent` also those who have left.
[[nodiscard]] std::vector<Person> people_in(Server& server, const std::string& room, bool recent);

[[nodiscard]] Result<AdminReply> report_status(Server& server);
[[nodiscard]] Result<AdminReply> report_players(Server& server, const AdminRequest& request);
[[nodiscard]] Result<AdminReply> report_files(Server& server);
[[nodiscard]] Result<AdminReply> report_bans(Server& server);
[[nodiscard]] Result<AdminReply> report_matches(Server& server, const AdminRequest& request);

}  // namespace fracas
