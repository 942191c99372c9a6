// People come, come back and go. A seat belongs to an identity, and outlasts its connections.
#include <algorithm>
#include <cmath>

#include "server/room/state.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

constexpr auto player_of = [](const std::unique_ptr<Seat>& seat) { return seat->player; };

std::optional<Refusal> reason_to_refuse(const RoomState& room, const Applicant& applicant) {
  const RoomSettings& settings = room.settings;
  if (room.draining) return Refusal{RefusalReason::draining};
  // Digests are compared, so that the time taken tells nothing about the password.
  if (!settings.password.empty() && sha256(applicant.password) != sha256(settings.password)) {
    return Refusal{RefusalReason::wrong_password};
  }
  if (!has_room_for(room, applicant.spectate)) return Refusal{RefusalReason::full};
  return std::nullopt;
}

void welcome(RoomState& room, Seat& seat, bool resumed) {
  proto::ServerMessage message;
  proto::Welcome& welcome = *message.mutable_welcome();
  welcome.set_connection(static_cast<std::uint64_t>(seat.session->connection));
  welcome.set_room(room.settings.name);
  welcome.set_player(number_of(seat.player));
  welcome.set_seat(seat.token);
  welcome.set_resumed(resumed);
  welcome.set_rules_version(rules_version);
  welcome.set_may_pause(room.settings.may_pause);
  welcome.set_may_choose(seat.choosing);
  send(room, *seat.session, message);
  offer_pack(room, *seat.session);
  send(room, *seat.session, room.roster.whole());
  if (!room.play->ballot.empty()) send(room, *seat.session, ballot_message(room));
}

}  // namespace

Seat* find_seat(const RoomState& room, PlayerId player) {
  const auto found = std::ranges::lower_bound(room.seats, player, {}, player_of);
  return found != room.seats.end() && (*found)->player == player ? found->get() : nullptr;
}

Seat* find_seat(const RoomState& room, const Digest& identity) {
  const auto found = std::ranges::find(room.seats, identity, &Seat::identity);
  return found != room.seats.end() ? found->get() : nullptr;
}

Seat* find_seat(const RoomState& room, ConnectionId connection) {
  Seat* const* found = room.connections.find(connection);
  return found ? *found : nullptr;
}

Seat& add_seat(RoomState& room, PlayerId player, const Digest& identity, std::string name) {
  auto seat = std::make_unique<Seat>(Seat{.player = player,
                                          .identity = identity,
                                          .token = draw(room),
                                          .name = std::move(name),
                                          .muted = std::ranges::count(room.muted, identity) > 0});
  room.names.insert(name_key(seat->name));
  room.seating_changed = true;
  return **room.seats.insert(std::ranges::lower_bound(room.seats, player, {}, player_of),
                             std::move(seat));
}

void renumber_seat(RoomState& room, Seat& seat, PlayerId player) {
  room.observer.seat_freed({seat.identity, seat.player});
  seat.player = player;
  room.observer.seat_given({seat.identity, seat.player});
  std::ranges::sort(room.seats, {}, player_of);
}

std::string name_for(const RoomState& room, std::string_view wish) {
  return distinct_name(wish, [&](const std::string& key) { return room.names.contains(key); });
}

std::size_t count_players(const RoomState& room) {
  return static_cast<std::size_t>(std::ranges::count(room.seats, false, &Seat::spectator));
}

bool has_room_for(const RoomState& room, bool spectator) {
  const std::size_t players = count_players(room);
  return spectator ? room.seats.size() - players < room.settings.max_spectators
                   : players < std::min(room.settings.max_players, max_players);
}

bool is_present(const RoomState& room, const Seat& seat) {
  return seat.session && room.now - *seat.heard_at < longest_absence;
}

std::optional<int> ping_of(const RoomState& room, const Seat& seat) {
  if (!is_present(room, seat) || !seat.session->ping_ms) return std::nullopt;
  return static_cast<int>(std::lround(*seat.session->ping_ms));
}

std::optional<Refusal> admit_applicant(RoomState& room, const Applicant& applicant) {
  Seat* seat = find_seat(room, applicant.identity);
  if (!seat) {
    if (std::optional<Refusal> refusal = reason_to_refuse(room, applicant)) return refusal;
  }
  if (!room.play) begin_match(room);
  const bool resumed = seat != nullptr;
  if (resumed) {
    hang_up(room, *seat, Refusal{RefusalReason::replaced});
    ++room.counters.resumes;
  } else {
    seat = &add_seat(room, PlayerId{++room.last_player}, applicant.identity,
                     name_for(room, applicant.name));
    seat->wanted_name = visible_name(applicant.name);
    seat->spectator = applicant.spectate;
    seat->choosing = room.play->taken_over && !applicant.spectate && !room.bots.empty();
    room.observer.seat_given({seat->identity, seat->player});
  }
  journal(Severity::info, room.about(*seat), "{}", resumed ? "came back" : "joined");

  seat->heard_at = room.now;
  seat->address = applicant.address;
  seat->session =
      Session{.connection = applicant.connection,
              .seal = {Side::server, applicant.connection, applicant.secret, room.first_packet}};
  room.connections.set(applicant.connection, seat);
  welcome(room, *seat, resumed);
  return std::nullopt;
}

void hang_up(RoomState& room, Seat& seat, const std::optional<Refusal>& why) {
  if (!seat.session) return;
  if (why) send(room, *seat.session, std::make_shared<const std::string>(refusal_message(*why)));
  room.outlet.close(seat.session->connection);
  room.connections.erase(seat.session->connection);
  seat.session.reset();
}

void free_seat(RoomState& room, Seat& seat, const std::optional<Refusal>& why) {
  journal(Severity::info, room.about(seat), "left{}{}", why ? ": " : "",
          why ? label_of(why->reason) : "");
  hang_up(room, seat, why);
  room.names.erase(name_key(seat.name));
  vacate_character(room, seat);
  room.observer.seat_freed({seat.identity, seat.player});
  room.seating_changed = true;
  room.ballot_changed = room.ballot_changed || seat.vote.has_value();
  room.seats.erase(std::ranges::lower_bound(room.seats, seat.player, {}, player_of));
}

void free_all_seats(RoomState& room, const Refusal& why) {
  while (!room.seats.empty()) free_seat(room, *room.seats.back(), why);
}

void expire_seats(RoomState& room) {
  for (std::size_t i = room.seats.size(); i-- > 0;) {
    Seat& seat = *room.seats[i];
    if (!seat.heard_at) seat.heard_at = room.now;
    if (room.now - *seat.heard_at > grace_period) free_seat(room, seat, std::nullopt);
  }
}

}  // namespace fracas
