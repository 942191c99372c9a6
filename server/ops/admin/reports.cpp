#include "server/ops/admin/reports.hpp"

#include "server/ops/admin/people.hpp"
#include "server/ops/admin/room_commands.hpp"
#include "server/ops/monitor/metrics.hpp"
#include "server/ops/rating/course.hpp"
#include "server/ops/store/records.hpp"
#include "server/ops/store/results.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/stopwatch.hpp"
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
  room.set_phase(std::string{name_of(status.phase)});
  room.set_paused(status.paused);
  room.set_log(printable(status.log.string()));
}

void describe_player(const Person& person, UserRole role, proto::admin::Players::Player& player) {
  const Occupant& occupant = person.occupant;
  player.set_name(printable(occupant.name));
  player.set_room(printable(person.room));
  player.set_score(occupant.score);
  player.set_team(number_of(occupant.team));
  player.set_muted(occupant.muted);
  player.set_ready(occupant.ready);
  if (role != UserRole::none) player.set_role(std::string{name_of(role)});
  player.set_identity(to_hex(occupant.identity));
  if (!occupant.address.ip.is_wildcard()) player.set_address(to_string(occupant.address.ip));
  if (occupant.connection == ConnectionId::none) {
    player.set_state(person.left ? "left" : "away");
    if (person.left) player.set_left(utc_text(*person.left));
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
  entry.set_room(printable(ban.room));
  entry.set_since(utc_text(ban.since));
  if (ban.addresses) entry.set_address(to_string(*ban.addresses));
  if (ban.until) entry.set_until(utc_text(*ban.until));
}

void describe_score(const FinalScore& final_score, proto::admin::Matches::Score& score) {
  score.set_name(printable(final_score.name));
  if (final_score.identity) score.set_identity(to_hex(*final_score.identity));
  score.set_team(number_of(final_score.team));
  score.set_score(final_score.score);
  score.set_defeats(final_score.defeats);
  score.set_falls(final_score.falls);
  score.set_bot(final_score.bot);
  score.set_left(final_score.left);
}

void describe_rated(const PlacedPlayer& placed, proto::admin::Leaderboard::Player& line) {
  const RatedPlayer& player = placed.player;
  line.set_place(static_cast<std::uint32_t>(placed.place));
  line.set_name(printable(player.name));
  line.set_rating(points_of(player.rating));
  line.set_matches(player.matches);
  line.set_wins(player.wins);
  line.set_identity(to_hex(player.identity));
}

void describe_record(const PlacedTime& placed, const std::filesystem::path& logs,
                     proto::admin::Records::Record& line) {
  const BestTime& record = placed.record;
  line.set_pack(printable(record.pack));
  line.set_map(printable(record.map));
  line.set_course(printable(record.course));
  line.set_place(static_cast<std::uint32_t>(placed.place));
  line.set_name(printable(record.name));
  line.set_time(stopwatch_text(record.time.count()));
  line.set_ticks(record.time.count());
  line.set_set(utc_text(record.set));
  line.set_identity(to_hex(record.identity));
  if (std::error_code gone; is_regular_file(logs / record.log, gone))
    line.set_log(printable((logs / record.log).string()));
  line.set_tick(record.tick.number);
}

}  // namespace

void describe_match(const SavedResult& saved, proto::admin::Matches::Match& match) {
  const MatchResult& result = saved.match;
  match.set_id(static_cast<std::uint32_t>(saved.id));
  match.set_ended(utc_text(saved.ended));
  match.set_room(printable(saved.room));
  match.set_pack(printable(result.pack));
  match.set_map(printable(result.map));
  match.set_ticks(result.length.count());
  match.set_ending(std::string{name_of(result.ending)});
  match.set_verdict(std::string{name_of(result.verdict)});
  match.set_winner(printable(result.winner));
  for (const FinalScore& score : result.scores) describe_score(score, *match.add_scores());
}

Result<AdminReply> report_status(Server& server) {
  AdminReply reply;
  auto& status = *reply.mutable_status();
  status.set_name(server.config().name);
  status.set_version(std::string{release_version()});
  status.set_port(server.host().address().port);
  status.set_key(to_hex(server.fingerprint()));
  status.set_started(utc_text(server.started()));
  status.set_healthy(health_of(server.host().stats()).has_value());
  status.set_recording(server.disk().stats().paused_logs == 0);
  status.set_saving(!server.store().is_failing());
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
  for (const Person& person : people_in(server, request.room(), request.recent())) {
    describe_player(person, server.roles().of(person.occupant.identity), *list.add_players());
  }
  return reply;
}

Result<AdminReply> report_files(Server& server) {
  AdminReply reply;
  auto& list = *reply.mutable_files();
  for (const std::filesystem::path& file : server.own_files())
    list.add_files(printable(file.string()));
  return reply;
}

Result<AdminReply> report_bans(Server& server) {
  AdminReply reply;
  auto& list = *reply.mutable_bans();
  for (const Ban& ban : server.bans().in_force(wall_time_now()))
    describe_ban(ban, *list.add_bans());
  return reply;
}

Result<AdminReply> report_matches(Server& server, const AdminRequest& request) {
  const auto results =
      server.store().now(recent_results, request.room(), std::int64_t{request.count()});
  if (!results) return fail(results.error());
  AdminReply reply;
  auto& list = *reply.mutable_matches();
  for (const SavedResult& result : *results) {
    auto& match = *list.add_matches();
    describe_match(result, match);
    const std::filesystem::path log = server.logs_folder() / result.log;
    if (std::error_code gone; is_regular_file(log, gone)) match.set_log(printable(log.string()));
  }
  return reply;
}

Result<AdminReply> report_tally(Server& server, const AdminRequest& request) {
  return room_meant(server, request).map([&](const std::string& name) {
    Tally tally;
    server.host().with_room(name, [&](Room& room) { tally = room.tally(); });
    AdminReply reply;
    reply.mutable_tally()->set_matches(tally.matches);
    for (const Tally::Line& line : tally.lines) {
      auto& player = *reply.mutable_tally()->add_players();
      player.set_name(printable(line.name));
      player.set_points(line.points);
      player.set_wins(line.wins);
      player.set_identity(to_hex(line.identity));
    }
    return reply;
  });
}

Result<AdminReply> report_records(Server& server, const Caller& caller,
                                  const AdminRequest& request) {
  const bool is_in_game = caller.way == Caller::Way::game;
  const std::string& name = is_in_game ? caller.room : request.room();
  std::optional<MatchPlan> plan;
  server.host().with_room(name, [&](Room& room) { plan = room.plan(); });
  AdminReply reply;
  auto& list = *reply.mutable_records();
  if (!name.empty() && (!plan || !plan->pack->script)) return reply;
  const auto records = server.store().now(best_records, plan ? course_of(*plan) : "",
                                          is_in_game ? most_kept_records : request.count());
  if (!records) return fail(records.error());
  for (const PlacedTime& placed : *records) {
    if (!is_in_game || std::cmp_less(list.records_size(), request.count()))
      describe_record(placed, server.logs_folder(), *list.add_records());
    if (is_in_game && placed.record.identity == caller.person.identity)
      describe_record(placed, server.logs_folder(), *list.mutable_own());
  }
  return reply;
}

Result<AdminReply> report_roles(Server& server) {
  AdminReply reply;
  auto& list = *reply.mutable_roles();
  for (const auto& [identity, grant] : server.roles().all()) {
    auto& entry = *list.add_roles();
    entry.set_name(printable(grant.name));
    entry.set_role(std::string{name_of(grant.role)});
    entry.set_identity(to_hex(identity));
  }
  return reply;
}

Result<AdminReply> report_leaderboard(Server& server, const Caller& caller,
                                      const AdminRequest& request) {
  AdminReply reply;
  auto& list = *reply.mutable_leaderboard();
  const std::size_t count = std::min<std::size_t>(request.count(), most_listed_ratings);
  for (const PlacedPlayer& placed : server.leaderboard().best(count))
    describe_rated(placed, *list.add_players());
  if (caller.way != Caller::Way::game) return reply;
  if (const auto own = server.leaderboard().find(caller.person.identity))
    describe_rated(*own, *list.mutable_own());
  return reply;
}

}  // namespace fracas
