#include "server/ops/admin/reports.hpp"

#include "server/ops/monitor/metrics.hpp"
#include "server/ops/store/results.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"

namespace fracas {
namespace {

void describe_room(const RoomStatus& status, proto::admin::Status::Room& room) {
  room.set_name(printable(status.name));
  room.set_pack(printable(status.pack));
  room.set_map(printable(status.map));
  room.set_tick(status.tick.number);
  room.set_players(static_cast<std::uint32_t>(status.people));
  room.set_max_players(static_cast<std::uint32_t>(status.max_players));
  room.set_bots(static_cast<std::uint32_t>(status.bots));
  room.set_spectators(static_cast<std::uint32_t>(status.spectators));
  room.set_password(status.has_password);
}

void describe_player(const Present& person, proto::admin::Players::Player& player) {
  const Occupant& occupant = person.occupant;
  player.set_name(printable(occupant.name));
  player.set_room(printable(person.room));
  player.set_score(occupant.score);
  player.set_muted(occupant.muted);
  player.set_identity(to_hex(occupant.identity));
  if (!ip_of(occupant.address).is_wildcard())
    player.set_address(to_string(ip_of(occupant.address)));
  if (occupant.connection == ConnectionId::none) {
    player.set_state("away");
    return;
  }
  player.set_state(occupant.spectator ? "spectating" : "playing");
  player.set_transport(occupant.on_stream ? "tcp" : "udp");
  if (occupant.ping_ms) player.set_ping_ms(*occupant.ping_ms);
}

void describe_ban(const Ban& ban, proto::admin::Bans::Ban& entry) {
  entry.set_id(static_cast<std::uint32_t>(ban.id));
  entry.set_name(printable(ban.name));
  entry.set_identity(printable(ban.identity));
  entry.set_reason(printable(ban.reason));
  entry.set_since(utc_text(ban.since));
  if (ban.addresses) entry.set_address(to_string(*ban.addresses));
  if (ban.until) entry.set_until(utc_text(*ban.until));
}

void describe_match(const MatchResult& result, const std::filesystem::path& logs,
                    proto::admin::Matches::Match& match) {
  match.set_ended(utc_text(result.ended));
  match.set_room(printable(result.room));
  match.set_pack(printable(result.pack));
  match.set_map(printable(result.map));
  match.set_ticks(static_cast<std::int32_t>(result.ticks));
  match.set_verdict(printable(result.verdict));
  match.set_winner(printable(result.winner));
  std::error_code gone;
  if (is_regular_file(logs / result.log, gone))
    match.set_log(printable((logs / result.log).string()));
  for (const FinalScore& final_score : result.scores) {
    auto& score = *match.add_scores();
    score.set_name(printable(final_score.name));
    score.set_score(static_cast<std::int32_t>(final_score.score));
    score.set_defeats(static_cast<std::int32_t>(final_score.defeats));
    score.set_falls(static_cast<std::int32_t>(final_score.falls));
    score.set_bot(final_score.bot);
  }
}

}  // namespace

std::vector<Present> people_in(Server& server, const std::string& room) {
  std::vector<Present> people;
  server.host().with_each_room([&](Room& each) {
    const std::string name = each.status().name;
    if (!room.empty() && name != room) return;
    for (Occupant& occupant : each.occupants()) people.push_back({name, std::move(occupant)});
  });
  return people;
}

Result<AdminReply> report_status(Server& server) {
  AdminReply reply;
  auto& status = *reply.mutable_status();
  status.set_name(server.config().name);
  status.set_version(std::string{release_version()});
  status.set_port(server.host().address().port);
  status.set_key(to_hex(server.fingerprint()));
  status.set_started(utc_text(server.started()));
  status.set_healthy(is_healthy(server.host().figures()));
  status.set_recording(server.disk().figures().paused_logs == 0);
  status.set_draining(server.draining());
  for (const RoomStatus& room : server.host().statuses()) {
    describe_room(room, *status.add_rooms());
    status.set_players(status.players() + static_cast<std::uint32_t>(room.people));
  }
  return reply;
}

Result<AdminReply> report_players(Server& server, const AdminRequest& request) {
  AdminReply reply;
  auto& list = *reply.mutable_players();
  for (const Present& person : people_in(server, request.room())) {
    describe_player(person, *list.add_players());
  }
  return reply;
}

Result<AdminReply> report_bans(Server& server) {
  return server.store().now(bans_in_force, wall_time_now()).map([](const std::vector<Ban>& bans) {
    AdminReply reply;
    auto& list = *reply.mutable_bans();
    for (const Ban& ban : bans) describe_ban(ban, *list.add_bans());
    return reply;
  });
}

Result<AdminReply> report_matches(Server& server, const AdminRequest& request) {
  const auto results =
      server.store().now(recent_results, request.room(), std::int64_t{request.count()});
  if (!results) return fail(results.error());
  AdminReply reply;
  auto& list = *reply.mutable_matches();
  for (const MatchResult& result : *results)
    describe_match(result, server.logs_folder(), *list.add_matches());
  return reply;
}

}  // namespace fracas
