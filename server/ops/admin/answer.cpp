#include "server/ops/admin/answer.hpp"

#include <map>

#include "proto/admin.pb.h"
#include "server/ops/admin/invitation.hpp"
#include "server/ops/admin/people.hpp"
#include "server/ops/admin/reports.hpp"
#include "server/ops/admin/room_commands.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

Deed reload(const Order& order) { return order.server.reload(); }

Deed drain(const Order& order) {
  order.server.drain();
  return "draining: the server stops when its matches have ended";
}

std::string signature_of(const Caller& caller) {
  if (caller.is_person()) return "admin by " + to_hex(caller.person.identity);
  return caller.way == Caller::Way::vote ? "admin by vote" : "admin";
}

Result<AdminReply> act(const Order& order) {
  struct Action {
    Deed (*act)(const Order&);
    bool lasts = false;  // through a restart
  };
  static const std::map<AdminRequest::Command, Action> actions{
      {AdminRequest::SAY, {say}},
      {AdminRequest::KICK, {kick}},
      {AdminRequest::MUTE, {mute, true}},
      {AdminRequest::UNMUTE, {mute, true}},
      {AdminRequest::BAN, {ban, true}},
      {AdminRequest::UNBAN, {unban, true}},
      {AdminRequest::TEAM, {fix_team, true}},
      {AdminRequest::GRANT, {grant, true}},
      {AdminRequest::REVOKE, {revoke, true}},
      {AdminRequest::MAP, {change_map}},
      {AdminRequest::SET, {change_settings, true}},
      {AdminRequest::START, {steer_room}},
      {AdminRequest::PAUSE, {steer_room, true}},
      {AdminRequest::RESUME, {steer_room, true}},
      {AdminRequest::RESTART, {steer_room}},
      {AdminRequest::SKIP, {steer_room}},
      {AdminRequest::RESET_TALLY, {steer_room, true}},
      {AdminRequest::OPEN, {open_room, true}},
      {AdminRequest::CLOSE, {close_room, true}},
      {AdminRequest::INVITE, {change_reach, true}},
      {AdminRequest::RELOAD, {reload}},
      {AdminRequest::DRAIN, {drain}}};
  const auto& [server, caller, request] = order;
  const auto action = actions.find(request.command());
  if (action == actions.end()) return fail("the running server is too old for that command");
  if (request.reason().size() > longest_reason) {
    return fail("the reason must have at most {} bytes", longest_reason);
  }
  const About about{request.room(), caller.person.name};
  const Deed deed = action->second.act(order);
  if (!deed) {
    diagnostic(Severity::warning, about, "{} failed: {}", signature_of(caller),
               deed.error().message);
    return fail(deed.error());
  }
  diagnostic(Severity::info, about, "{}: {}", signature_of(caller), *deed);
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

Result<AdminReply> invite(const Order& order) {
  if (order.request.renew() || !order.request.settings().empty()) {
    if (auto done = act(order); !done) return done;
  }
  return report_invitation(order.server, order.request);
}

}  // namespace

Result<AdminReply> answer_admin(Server& server, const Caller& caller, const AdminRequest& request) {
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
    case AdminRequest::TALLY:
      return report_tally(server, request);
    case AdminRequest::ROLES:
      return report_roles(server);
    case AdminRequest::LEADERBOARD:
      return report_leaderboard(server, caller, request);
    case AdminRequest::RECORDS:
      return report_records(server, caller, request);
    case AdminRequest::INVITE:
      return invite({server, caller, request});
    case AdminRequest::WATCH:  // the feed answers
      return AdminReply{};
    default:
      return act({server, caller, request});
  }
}

}  // namespace fracas
