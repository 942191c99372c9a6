#include "server/room/room.hpp"

#include <algorithm>
#include <utility>

#include "server/room/state.hpp"
#include "shared/sim/queries.hpp"
#include "shared/wire/names.hpp"

namespace fracas {

std::uint64_t draw(RoomState& room) {
  const Digest digest = sha256(fmt::format("{} {}", room.seed, ++room.draws));
  std::uint64_t number = 0;
  for (const std::uint8_t byte : std::span(digest).first(8)) number = number << 8 | byte;
  return number;
}

Room::Room(RoomSettings settings, RoomStart start, RoomOutlet& outlet, Recorder& recorder,
           RoomObserver& observer)
    : state_(new RoomState{.settings = std::move(settings),
                           .outlet = outlet,
                           .recorder = recorder,
                           .observer = observer,
                           .seed = start.seed,
                           .first_packet = start.first_count,
                           .beat = beat_from(start.first_count) + Chronicle::memory,
                           .muted = std::move(start.muted)}) {
  if (start.inheritance) inherit_match(*state_, std::move(*start.inheritance));
}

Room::~Room() = default;

std::optional<Refusal> Room::admit(const Applicant& applicant, Instant now) {
  state_->now = now;
  return admit_applicant(*state_, applicant);
}

void Room::receive_message(ConnectionId from, std::string_view message, Instant now) {
  state_->now = now;
  if (Seat* seat = find_seat(*state_, from)) handle_message(*state_, *seat, message);
}

void Room::receive_datagram(const Address& from, std::string_view datagram, Instant now) {
  state_->now = now;
  if (Seat* seat = find_seat(*state_, connection_of(datagram))) {
    receive_packet(*state_, *seat, datagram, from);
  }
}

void Room::stream_closed(ConnectionId connection) {
  Seat* seat = find_seat(*state_, connection);
  if (!seat) return;
  seat->session->stream_open = false;
  seat->session->pack = {};
  seat->session->log = {};
}

void Room::tick(Instant now, Duration behind) {
  RoomState& room = *state_;
  if (is_asleep()) return;
  room.now = now;
  room.beat = room.beat + Ticks{1};
  room.time_of(room.beat) = now;
  expire_seats(room);
  advance_match(room);
  if (!room.play) return;
  send_tidings(room);
  send_snapshots(room, behind);
  send_uploads(room);
}

bool Room::is_asleep() const {
  const Play* play = state_->play.get();
  return state_->seats.empty() && (!play || (play->taken_over && play->log == Play::Log::unopened));
}

void Room::configure(RoomSettings settings) {
  RoomState& room = *state_;
  if (settings.rotation != room.settings.rotation ||
      settings.pack->digest != room.settings.pack->digest) {
    room.next_in_rotation = 0;
    room.next_map.reset();
    if (room.play) room.play->ballot.clear();
    room.ballot_changed = true;
  }
  if (room.play && settings.bot_level != room.settings.bot_level) {
    room.play->bots = {room.play->pack, room.play->world.match.map, settings.bot_level, draw(room)};
  }
  room.settings = std::move(settings);
  room.seating_changed = true;
}

void Room::say(std::string_view text) {
  if (const std::string line = visible_line(text); !line.empty()) {
    spread_chat(*state_, nullptr, line, false);
  }
}

bool Room::dismiss(PlayerId player, const Refusal& why) {
  Seat* seat = find_seat(*state_, player);
  if (seat) free_seat(*state_, *seat, why);
  return seat != nullptr;
}

bool Room::mute(PlayerId player, bool muted) {
  Seat* seat = find_seat(*state_, player);
  if (!seat) return false;
  seat->muted = muted;
  std::erase(state_->muted, seat->identity);
  if (muted) state_->muted.push_back(seat->identity);
  tell(*state_, *seat, muted ? "The operator has muted you." : "You may chat again.");
  return true;
}

Result<> Room::change_map(std::string_view map) {
  RoomState& room = *state_;
  const Pack& pack = *room.settings.pack;
  const std::optional<MapId> found = find_named<MapId>(pack.maps, map);
  if (!found) {
    std::string known;
    for (const Map& other : pack.maps) known += (known.empty() ? "" : ", ") + other.name;
    return fail("pack {} has no map \"{}\"; it has {}", pack.name, map, known);
  }
  abandon_match(room);
  room.next_map = found;
  if (!room.seats.empty()) begin_match(room);
  return {};
}

void Room::end_match() {
  if (state_->play && !is_over(state_->play->world)) {
    state_->events.push_back({.action = EndMatch{}});
  }
}

void Room::drain(bool draining) { state_->draining = draining; }

void Room::close(const Refusal& why) {
  RoomState& room = *state_;
  if (why.reason != RefusalReason::restarting) {
    abandon_match(room);
    free_all_seats(room, why);
    return;
  }
  if (room.play && room.play->log == Play::Log::open) room.recorder.suspend(room.play->world);
  for (const auto& seat : room.seats) hang_up(room, *seat, why);
  room.seats.clear();
  room.play.reset();
}

void Room::supply_log(Result<SavedLog> log) { hand_out_log(*state_, std::move(log)); }

RoomStatus Room::status() const {
  const RoomState& room = *state_;
  const Pack& pack = room.play ? *room.play->pack : *room.settings.pack;
  const std::size_t people = count_players(room);
  return {.name = room.settings.name,
          .pack = pack.name,
          .map = pack[room.play ? room.play->world.match.map : upcoming_map(room)].name,
          .tick = room.play ? room.play->world.tick : Tick{},
          .people = people,
          .bots = room.play ? room.bots.size() : 0,
          .spectators = room.seats.size() - people,
          .max_players = room.settings.max_players,
          .has_password = !room.settings.password.empty(),
          .draining = room.draining,
          .counters = room.counters};
}

std::vector<Occupant> Room::occupants() const {
  std::vector<Occupant> occupants;
  for (const auto& seat : state_->seats) {
    Occupant& occupant = occupants.emplace_back(Occupant{.player = seat->player,
                                                         .name = seat->name,
                                                         .identity = seat->identity,
                                                         .address = seat->address,
                                                         .spectator = seat->spectator,
                                                         .muted = seat->muted});
    if (const Player* player = world() ? find_player(*world(), seat->player) : nullptr) {
      occupant.team = character_of(*world(), *player).team;
      occupant.score = player->score;
    }
    if (const auto& session = seat->session) {
      occupant.connection = session->connection;
      occupant.ping_ms = ping_of(*state_, *seat);
      occupant.on_stream = session->wants_stream;
    }
  }
  return occupants;
}

bool Room::has_place_for(const Digest& identity) const {
  return find_seat(*state_, identity) != nullptr;
}

const World* Room::world() const { return state_->play ? &state_->play->world : nullptr; }

}  // namespace fracas
