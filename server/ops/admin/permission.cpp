#include "server/ops/admin/permission.hpp"

#include <algorithm>

#include "proto/admin.pb.h"
#include "server/ops/admin/people.hpp"
#include "server/ops/admin/room_commands.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/catalogue/catalogue.hpp"

namespace fracas {
namespace {

UserRole role_of(Server& server, const Caller& caller) {
  if (caller.is_person()) return server.roles().of(caller.person.identity);
  return caller.way == Caller::Way::socket ? UserRole::admin : UserRole::moderator;
}

UserRole role_needed(AdminRequest::Command command, const Caller& caller) {
  switch (command) {
    case AdminRequest::LEADERBOARD:
    case AdminRequest::RECORDS:
      return caller.way == Caller::Way::game ? UserRole::none : UserRole::member;
    case AdminRequest::SERVER_STATUS:
    case AdminRequest::PLAYERS:
    case AdminRequest::MATCHES:
    case AdminRequest::TALLY:
    case AdminRequest::BANS:
    case AdminRequest::SAY:
    case AdminRequest::KICK:
    case AdminRequest::MUTE:
    case AdminRequest::UNMUTE:
    case AdminRequest::BAN:
    case AdminRequest::UNBAN:
    case AdminRequest::TEAM:
    case AdminRequest::MAP:
    case AdminRequest::SET:
    case AdminRequest::START:
    case AdminRequest::PAUSE:
    case AdminRequest::RESUME:
    case AdminRequest::RESTART:
    case AdminRequest::SKIP:
    case AdminRequest::RESET_TALLY:
      return UserRole::moderator;
    default:  // so that a new command is closed until it is listed
      return UserRole::admin;
  }
}

// A path would let a moderator have the server read any of its files.
Result<> check_content(const AdminRequest& request) {
  RoomConfig room;
  room.match.content.pack.clear();
  Overrides settings = changes_in(request).settings;
  std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
  if (auto read = apply_overrides(changeable_settings(room), settings); !read) return read;
  room.playlist.push_back(room.match);
  const std::vector<BuiltInPack> built_in = built_in_packs();
  const auto is_path = [](const std::string& map) {
    return map.find_first_of("/\\.") != std::string::npos;
  };
  for (const MatchConfig& match : room.playlist) {
    const auto& [pack, maps, folder] = match.content;
    if ((!pack.empty() && std::ranges::count(built_in, pack, &BuiltInPack::name) == 0) ||
        std::ranges::any_of(maps, is_path))
      return fail("only an admin may choose a pack that is not built in, or a map's file");
  }
  return {};
}

Result<> check_target(Server& server, const Caller& caller, const AdminRequest& request) {
  if (request.command() == AdminRequest::BAN && request.player() == 0 &&
      parse_address_range(request.subject()))
    return fail("only an admin may ban an address or a range; ban the player, with --with-address");
  // Whom the command can't find, it fails on by itself.
  const Result<Digest> target = identity_named(server, request);
  if (!target || server.roles().of(*target) < UserRole::moderator) return {};
  if (request.command() == AdminRequest::KICK && caller.is_person() &&
      *target == caller.person.identity)
    return {};
  return fail("only an admin may do that to a moderator or an admin");
}

Result<> judge(Server& server, const Caller& caller, const AdminRequest& request) {
  const UserRole role = role_of(server, caller);
  const AdminRequest::Command command = request.command();
  if (const UserRole needed = role_needed(command, caller); role < needed) {
    return fail("that takes the role {}, and the identity {} has {}", name_of(needed),
                to_hex(caller.person.identity),
                role == UserRole::none ? "none" : fmt::format("only {}", name_of(role)));
  }
  if (command == AdminRequest::WATCH && caller.way == Caller::Way::game)
    return fail("a game can't watch");
  if (role == UserRole::admin) return {};
  if (command == AdminRequest::SET) return check_content(request);
  const bool has_target = command == AdminRequest::KICK || command == AdminRequest::BAN ||
                          command == AdminRequest::MUTE || command == AdminRequest::UNMUTE;
  return has_target ? check_target(server, caller, request) : Result<>{};
}

void keep_name(std::string& log) { log = std::filesystem::path{log}.filename(); }

void withhold_from(UserRole role, proto::admin::Records& list) {
  if (list.has_own()) keep_name(*list.mutable_own()->mutable_log());
  for (auto& record : *list.mutable_records()) {
    keep_name(*record.mutable_log());
    if (role < UserRole::moderator) record.clear_identity();
  }
}

}  // namespace

Result<> check_permission(Server& server, const Caller& caller, const AdminRequest& request) {
  Result<> verdict = judge(server, caller, request);
  if (!verdict) {
    diagnostic_rarely(Severity::warning, {caller.room, caller.person.name},
                      "refused {} from {}: {}", AdminRequest::Command_Name(request.command()),
                      to_string(caller.person.address), verdict.error().message);
  }
  return verdict;
}

void withhold_secrets(Server& server, const Caller& caller, AdminReply& reply) {
  const UserRole role = role_of(server, caller);
  if (role == UserRole::admin) return;
  if (reply.has_players()) {
    for (auto& player : *reply.mutable_players()->mutable_players()) player.clear_address();
  } else if (reply.has_bans()) {
    for (auto& ban : *reply.mutable_bans()->mutable_bans()) {
      if (!ban.address().empty()) ban.set_address("hidden");
    }
  } else if (reply.has_status()) {
    for (auto& room : *reply.mutable_status()->mutable_rooms()) keep_name(*room.mutable_log());
  } else if (reply.has_matches()) {
    for (auto& match : *reply.mutable_matches()->mutable_matches()) keep_name(*match.mutable_log());
  } else if (reply.has_leaderboard() && role < UserRole::moderator) {
    for (auto& player : *reply.mutable_leaderboard()->mutable_players()) player.clear_identity();
  } else if (reply.has_records()) {
    withhold_from(role, *reply.mutable_records());
  }
}

}  // namespace fracas
