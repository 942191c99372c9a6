// The admin commands that change nothing.
#pragma once

#include <string>
#include <vector>

#include "proto/admin.pb.h"
#include "server/ops/admin/caller.hpp"
#include "server/ops/serve/server.hpp"

namespace fracas {

inline constexpr std::size_t most_listed_ratings = 1000;

// All but its log.
void describe_match(const SavedResult& saved, proto::admin::Matches::Match& match);

[[nodiscard]] Result<AdminReply> report_status(Server& server);
[[nodiscard]] Result<AdminReply> report_players(Server& server, const AdminRequest& request);
[[nodiscard]] Result<AdminReply> report_files(Server& server);
[[nodiscard]] Result<AdminReply> report_bans(Server& server);
[[nodiscard]] Result<AdminReply> report_matches(Server& server, const AdminRequest& request);
[[nodiscard]] Result<AdminReply> report_tally(Server& server, const AdminRequest& request);
// With a room, only those on the course that it plays now.
[[nodiscard]] Result<AdminReply> report_records(Server& server, const Caller& caller,
                                                const AdminRequest& request);
[[nodiscard]] Result<AdminReply> report_roles(Server& server);
[[nodiscard]] Result<AdminReply> report_leaderboard(Server& server, const Caller& caller,
                                                    const AdminRequest& request);

}  // namespace fracas
