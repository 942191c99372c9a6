#include "server/ops/admin/answer.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "proto/parse.hpp"
#include "server/ops/admin/reports.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/fault.hpp"
#include "shared/base/journal.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

// What was done, in words.
using Deed = Result<std::string>;

Words open_room_names(Server& server) {
  Words names;
  for (const RoomStatus& status : server.host().statuses()) names.push_back(status.name);
  return names;
}

std::string with_reason(const std::string& deed, const AdminRequest& request) {
  return request.reason().empty() ? deed : fmt::format("{}: {}", deed, request.reason());
}

Deed say(Server& server, const AdminRequest& request) {
  // The rooms would cut a longer one short.
  const auto characters = std::ranges::count_if(request.subject(), begins_character);
  if (characters == 0 || std::cmp_greater(characters, max_chat_characters)) {
    return fail("the text must have 1 to {} characters", max_chat_characters);
  }
  server.host().with_each_room([&](Room& room) {
    if (request.room().empty() || room.status().name == request.room()) room.say(request.subject());
  });
  return "said: " + request.subject();
}

// `act` returns false if the player has left meanwhile.
Deed act_on_player(Server& server, const AdminRequest& request, std::string_view verb,
                   const std::function<bool(Room&, const Present&)>& act) {
  const auto person = find_present(people_in(server, request.room()), request.subject());
  if (!person) return fail(person.error());
  bool acted = false;
  server.host().with_room(person->room, [&](Room& room) { acted = act(room, *person); });
  if (!acted) return fail(R"("{}" has left)", person->occupant.name);
  return with_reason(fmt::format(R"({} "{}" in {})", verb, person->occupant.name, person->room),
                     request);
}

Deed kick(Server& server, const AdminRequest& request) {
  return act_on_player(server, request, "kicked", [&](Room& room, const Present& person) {
    return room.dismiss(person.occupant.player,
                        {RefusalReason::kicked, printable(request.reason())});
  });
}

Deed mute(Server& server, const AdminRequest& request) {
  const bool muted = request.command() == AdminRequest::MUTE;
  return act_on_player(server, request, muted ? "muted" : "unmuted",
                       [&](Room& room, const Present& person) {
                         if (!room.mute(person.occupant.player, muted)) return false;
                         server.rooms().remember_mute(person.room, person.occupant.identity, muted);
                         return true;
                       });
}

Result<Ban> ban_target(Server& server, const AdminRequest& request) {
  const std::string& subject = request.subject();
  const auto person = find_present(people_in(server, request.room()), subject);
  if (const auto range = parse_address_range(subject)) {
    if (!person) return Ban{.addresses = range};
    // Else a player who calls himself 0.0.0.0/0 would have everybody banned.
    return fail(R"("{}" is both an address and a player's name; ban that player as {})", subject,
                to_hex(person->occupant.identity).substr(0, short_identity_length));
  }
  if (!person && is_identity(subject)) return Ban{.identity = subject};
  if (!person) return fail(person.error());

  Ban ban{.name = person->occupant.name, .identity = to_hex(person->occupant.identity)};
  if (request.with_address()) {
    const IpAddress address = ip_of(person->occupant.address);
    if (address.is_wildcard()) return fail(R"(the address of "{}" is not known)", ban.name);
    ban.addresses =
        parse_address_range(to_string(IpAddress{address.bytes}) + (address.is_v4() ? "" : "/64"));
  }
  return ban;
}

std::string whom(const Ban& ban) {
  std::string player = ban.name.empty() ? ban.identity : fmt::format(R"("{}")", ban.name);
  if (!ban.addresses) return player;
  return (player.empty() ? "" : player + " and ") + to_string(*ban.addresses);
}

Deed ban(Server& server, const AdminRequest& request) {
  auto entry = ban_target(server, request);
  if (!entry) return fail(entry.error());
  entry->reason = printable(request.reason());
  entry->since = wall_time_now();
  if (request.seconds() > 0) entry->until = entry->since + std::chrono::seconds{request.seconds()};
  return server.store()
      .now(save_ban, *entry)
      .and_then([&] { return server.enforce_bans(); })
      .map([&](int dismissed) {
        const std::string end = entry->until ? "until " + utc_text(*entry->until) : "for good";
        return with_reason(
            fmt::format("banned {} {}, and dismissed {}", whom(*entry), end, dismissed), request);
      });
}

Deed unban(Server& server, const AdminRequest& request) {
  const std::string& subject = request.subject();
  auto bans = server.store().now(bans_in_force, wall_time_now());
  if (!bans) return fail(bans.error());
  const auto has_id = [&](const Ban& entry) { return std::to_string(entry.id) == subject; };
  const bool by_id = std::ranges::any_of(*bans, has_id);
  const auto range = parse_address_range(subject);

  std::string lifted;
  for (const Ban& entry : *bans) {
    const bool named =
        goes_by(entry.name, entry.identity, subject) || (range && entry.addresses == range);
    if (by_id ? !has_id(entry) : !named) continue;
    if (const auto deleted = server.store().now(delete_ban, entry.id); !deleted)
      return fail(deleted.error());
    lifted += (lifted.empty() ? "" : ", ") + whom(entry);
  }
  if (lifted.empty()) return fail(R"(no ban has the id, name, identity or address "{}")", subject);
  return server.enforce_bans().map([&](int /*dismissed*/) { return "unbanned " + lifted; });
}

Deed open_ordered_room(Server& server, const AdminRequest& request) {
  RoomOrder order{request.subject(), {}, std::filesystem::path{"/"} / request.folder()};
  for (const auto& setting : request.settings()) {
    for (const std::string& word : setting.words()) order.settings[setting.key()].push_back(word);
  }
  return server.open_room(order, Opener::admin).map([&] { return "opened " + order.name; });
}

Deed close_named_room(Server& server, const AdminRequest& request) {
  return server.rooms().close(request.room()).map([&] { return "closed " + request.room(); });
}

Deed change_map(Server& server, const AdminRequest& request) {
  const Words names = request.room().empty() ? open_room_names(server) : Words{request.room()};
  if (names.size() != 1) return fail("{} rooms are open; give --room", names.size());
  Result<> changed;
  server.host().with_room(names.front(),
                          [&](Room& room) { changed = room.change_map(request.subject()); });
  return changed.map(
      [&] { return fmt::format("changed {} to {}", names.front(), request.subject()); });
}

Deed reload(Server& server, const AdminRequest& /*request*/) { return server.reload(); }

Deed drain(Server& server, const AdminRequest& /*request*/) {
  server.drain();
  return "draining: the server stops when its matches have ended";
}

Result<AdminReply> act(Server& server, const AdminRequest& request) {
  static const std::map<AdminRequest::Command, Deed (*)(Server&, const AdminRequest&)> actions{
      {AdminRequest::SAY, say},
      {AdminRequest::KICK, kick},
      {AdminRequest::MUTE, mute},
      {AdminRequest::UNMUTE, mute},
      {AdminRequest::BAN, ban},
      {AdminRequest::UNBAN, unban},
      {AdminRequest::MAP, change_map},
      {AdminRequest::OPEN, open_ordered_room},
      {AdminRequest::CLOSE, close_named_room},
      {AdminRequest::RELOAD, reload},
      {AdminRequest::DRAIN, drain}};
  const auto action = actions.find(request.command());
  if (action == actions.end()) return fail("the running server is too old for that command");
  if (request.reason().size() > longest_reason) {
    return fail("the reason must have at most {} bytes", longest_reason);
  }
  const Deed deed = action->second(server, request);
  if (!deed) {
    journal(Severity::warning, {.room = request.room()}, "admin failed: {}", deed.error().message);
    return fail(deed.error());
  }
  server.store().flush();  // what is reported as done outlives a kill
  journal(Severity::info, {.room = request.room()}, "admin: {}", *deed);
  AdminReply reply;
  reply.mutable_done()->set_done(printable(*deed));
  return reply;
}

Result<AdminReply> dispatch_admin(Server& server, const std::string& bytes) {
  AdminRequest request;
  if (!parse(bytes, request)) return fail("that is no admin request");
  if (request.command() == AdminRequest::MATCHES) return report_matches(server, request);
  const bool names_room = !request.room().empty() || request.command() == AdminRequest::CLOSE;
  if (names_room && !server.rooms().contains(request.room())) {
    return fail({unknown_word("room", request.room(), open_room_names(server))});
  }
  switch (request.command()) {
    case AdminRequest::SERVER_STATUS:
      return report_status(server);
    case AdminRequest::PLAYERS:
      return report_players(server, request);
    case AdminRequest::BANS:
      return report_bans(server);
    default:
      return act(server, request);
  }
}

}  // namespace

std::string answer_admin(Server& server, const Result<std::string>& request) {
  const auto reply =
      request.and_then([&](const std::string& bytes) { return dispatch_admin(server, bytes); });
  if (reply) return reply->SerializeAsString();
  AdminReply failure;
  failure.mutable_failure()->set_error(printable(reply.error().message));
  return failure.SerializeAsString();
}

}  // namespace fracas
