#include "server/ops/admin/answer.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/ranges.h>

#include "proto/parse.hpp"
#include "server/ops/admin/reports.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/fault.hpp"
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

Deed kick(Server& server, const AdminRequest& request) {
  const auto user =
      find_user(people_in(server, request.room(), /*recent=*/true), request.subject());
  if (!user) return fail(user.error());
  // A name stands for one window, and an identity for all.
  const Person& named = user->front();
  const std::size_t windows = named.occupant.name == request.subject() ? 1 : user->size();
  bool kicked = false;
  for (const Person& person : std::span{*user}.first(windows)) {
    server.host().with_room(person.room, [&](Room& room) {
      kicked |= room.dismiss(person.occupant.player,
                             {RefusalReason::kicked, printable(request.reason())});
    });
  }
  if (!kicked) return fail(R"("{}" has left)", named.occupant.name);
  return with_reason(fmt::format(R"(kicked "{}" in {})", named.occupant.name, named.room), request);
}

Deed mute(Server& server, const AdminRequest& request) {
  const auto user =
      find_user(people_in(server, request.room(), /*recent=*/true), request.subject());
  if (!user) return fail(user.error());
  const bool muted = request.command() == AdminRequest::MUTE;
  const Occupant& named = user->front().occupant;
  std::set<std::string> rooms;
  for (const Person& person : *user) rooms.insert(person.room);
  for (const std::string& room : rooms) server.rooms().mute(room, named.identity, muted);
  return fmt::format(R"({} "{}" in {})", muted ? "muted" : "unmuted", named.name,
                     fmt::join(rooms, ", "));
}

Result<Ban> ban_target(Server& server, const AdminRequest& request) {
  const std::string& subject = request.subject();
  const std::vector<Person> people = people_in(server, request.room(), /*recent=*/true);
  if (const auto range = parse_address_range(subject)) {
    const auto namesake = std::ranges::find(
        people, subject, [](const Person& person) { return person.occupant.name; });
    if (namesake == people.end()) return Ban{.addresses = range};
    // Else a player who calls himself 0.0.0.0/0 would have everybody banned.
    return fail(
        R"("{}" is both an address and a player's name; ban that player as {}, or write the address in another way, such as with /32)",
        subject, to_hex(namesake->occupant.identity).substr(0, short_identity_length));
  }
  const auto user = find_user(people, subject);
  if (const auto identity = digest_from_hex(subject); !user && identity)
    return Ban{.identity = to_hex(*identity)};
  if (!user) return fail(user.error());

  const Occupant& named = user->front().occupant;
  Ban ban{.name = named.name, .identity = to_hex(named.identity)};
  if (request.with_address()) {
    const IpAddress address = named.address.ip;
    if (address.is_wildcard()) return fail(R"(the address of "{}" is not known)", ban.name);
    ban.addresses =
        parse_address_range(to_string(IpAddress{address.bytes}) + (address.is_v4() ? "" : "/64"));
  }
  return ban;
}

std::string whom(const Ban& ban) {
  std::string words = ban.name.empty() ? ban.identity : fmt::format(R"("{}")", ban.name);
  if (ban.addresses) words += (words.empty() ? "" : " and ") + to_string(*ban.addresses);
  return ban.room.empty() ? words : fmt::format("{} from {}", words, ban.room);
}

Deed ban(Server& server, const AdminRequest& request) {
  auto entry = ban_target(server, request);
  if (!entry) return fail(entry.error());
  entry->room = request.room();
  entry->reason = printable(request.reason());
  entry->since = wall_time_now();
  if (request.seconds() > 0) entry->until = entry->since + std::chrono::seconds{request.seconds()};
  server.bans().add(*entry);
  const std::string end = entry->until ? "until " + utc_text(*entry->until) : "for good";
  return with_reason(
      fmt::format("banned {} {}, and dismissed {}", whom(*entry), end, server.enforce_bans()),
      request);
}

Deed unban(Server& server, const AdminRequest& request) {
  const std::string& subject = request.subject();
  const std::vector<Ban> bans = server.bans().in_force(wall_time_now());
  const auto has_id = [&](const Ban& entry) { return std::to_string(entry.id) == subject; };
  const bool by_id = std::ranges::any_of(bans, has_id);
  const auto range = parse_address_range(subject);

  Words lifted;
  for (const Ban& entry : bans) {
    const bool named =
        goes_by(entry.name, entry.identity, subject) || (range && entry.addresses == range);
    if ((by_id ? !has_id(entry) : !named) ||
        (!request.room().empty() && entry.room != request.room()))
      continue;
    server.bans().lift(entry.id);
    lifted.push_back(whom(entry));
  }
  if (lifted.empty()) {
    return fail(R"(no ban {}has the id, name, identity or address "{}")",
                request.room().empty() ? "" : "of that room ", subject);
  }
  server.enforce_bans();
  return fmt::format("unbanned {}", fmt::join(lifted, ", "));
}

Deed open_ordered_room(Server& server, const AdminRequest& request) {
  RoomOrder order{request.subject(), {}, std::filesystem::path{"/"} / request.folder()};
  for (const auto& setting : request.settings()) {
    for (const std::string& word : setting.words()) order.settings[setting.key()].push_back(word);
  }
  return server.open_room(order, Opener::admin).map([&](const RoomPlan& plan) {
    const RoomSettings& room = plan.settings;
    const std::string_view whose =
        order.settings.contains("password") ? "its own password" : "that room's password";
    return fmt::format("opened {} as a copy of {}: pack {}, {} places, {} bots, {}", order.name,
                       plan.model, room.pack->name, room.max_players, room.bots,
                       room.password.empty() ? "no password" : whose);
  });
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
  struct Action {
    Deed (*act)(Server&, const AdminRequest&);
    bool lasts = false;  // through a restart
  };
  static const std::map<AdminRequest::Command, Action> actions{
      {AdminRequest::SAY, {say}},
      {AdminRequest::KICK, {kick}},
      {AdminRequest::MUTE, {mute, true}},
      {AdminRequest::UNMUTE, {mute, true}},
      {AdminRequest::BAN, {ban, true}},
      {AdminRequest::UNBAN, {unban, true}},
      {AdminRequest::MAP, {change_map}},
      {AdminRequest::OPEN, {open_ordered_room, true}},
      {AdminRequest::CLOSE, {close_named_room, true}},
      {AdminRequest::RELOAD, {reload}},
      {AdminRequest::DRAIN, {drain}}};
  const auto action = actions.find(request.command());
  if (action == actions.end()) return fail("the running server is too old for that command");
  if (request.reason().size() > longest_reason) {
    return fail("the reason must have at most {} bytes", longest_reason);
  }
  const Deed deed = action->second.act(server, request);
  if (!deed) {
    diagnostic(Severity::warning, {.room = request.room()}, "admin failed: {}",
               deed.error().message);
    return fail(deed.error());
  }
  diagnostic(Severity::info, {.room = request.room()}, "admin: {}", *deed);
  // What is reported as done outlives a kill.
  if (const auto saved = server.store().flush(); !saved && action->second.lasts) {
    return fail(
        "{}. That holds now, but it is not saved, and a restart undoes it unless the store "
        "recovers first: {}",
        *deed, saved.error().message);
  }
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
    case AdminRequest::FILES:
      return report_files(server);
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
