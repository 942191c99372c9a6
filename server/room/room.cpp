#include "server/room/room.hpp"

#include <algorithm>

#include "server/room/broadcasts.hpp"
#include "server/room/requests.hpp"

namespace fracas {

// Each uses those above it.
struct Room::Parts {
  Parts(RoomSettings settings, const RoomStart& start, RoomOutlet& outlet, Recorder& recorder,
        RoomObserver& observer)
      : context{std::move(settings), outlet, observer,
                RoomClock{room_tick_from(start.first_count) + BaselineHistory::memory},
                SecretRandom{start.seed}},
        seats(context, start),
        cycle(context, seats, replicator, logs, recorder),
        chat(context, seats, cycle, start.muted) {}

  bool are_all_idle() const {
    return !cycle.is_draining() && std::ranges::all_of(seats.all(), [](const Seat& seat) {
      return seat.role() == SeatRole::idle && seat.channel()->stream().is_open();
    });
  }

  RoomContext context;
  Seats seats;
  Replicator replicator{context, seats};
  LogDownloads logs{context, seats};
  MatchCycle cycle;
  Chat chat;
  Broadcasts broadcasts{context, seats, cycle};
  RequestHandler requests{context, seats, cycle, chat, logs};
  bool told_asleep = false;
};

Room::Room(RoomSettings settings, const RoomStart& start, RoomOutlet& outlet, Recorder& recorder,
           RoomObserver& observer)
    : parts_(std::make_unique<Parts>(std::move(settings), start, outlet, recorder, observer)) {
  if (start.inheritance) parts_->cycle.inherit(*start.inheritance);
}

Room::~Room() = default;

std::optional<Refusal> Room::admit(const Applicant& applicant, Instant now) {
  Parts& room = *parts_;
  room.context.clock.set(now);
  Seat* seat = room.seats.find(applicant.key);
  const bool resumed = seat != nullptr;
  if (resumed) {
    ++room.context.counters.resumes;
  } else {
    const std::string& password = room.context.settings.password;
    if (room.cycle.is_draining()) return Refusal{RefusalReason::draining};
    // Digests are compared, so that the time taken tells nothing about the password.
    if (!password.empty() && sha256(applicant.password) != sha256(password)) {
      return Refusal{RefusalReason::wrong_password};
    }
    if (!room.seats.make_place(applicant.spectate, applicant.address.ip))
      return Refusal{RefusalReason::full};
    if (!room.cycle.match()) room.cycle.begin();
    const bool chooses = room.cycle.match()->origin() == RunningMatch::Origin::taken_over &&
                         !room.seats.bots().empty();
    const SeatRole as_player = chooses ? SeatRole::choosing : SeatRole::player;
    seat = &room.seats.add(applicant, applicant.spectate ? SeatRole::spectator : as_player);
  }
  room.seats.connect(*seat, applicant, resumed);
  room.replicator.offer_pack(seat->channel()->stream());
  room.broadcasts.greet(seat->channel()->stream());
  return std::nullopt;
}

void Room::receive_message(ConnectionId from, std::string_view message, Instant now) {
  parts_->context.clock.set(now);
  if (Seat* seat = parts_->seats.find(from)) parts_->requests.handle(*seat, message);
}

void Room::receive_datagram(const Address& from, std::string_view datagram, Instant now) {
  parts_->context.clock.set(now);
  if (Seat* seat = parts_->seats.find(connection_of(datagram))) {
    parts_->seats.receive_packet(*seat, datagram, from);
  }
}

void Room::stream_closed(ConnectionId connection) {
  if (Seat* seat = parts_->seats.find(connection)) seat->channel()->stream().note_closed();
}

void Room::tick(Instant now, Duration behind) {
  if (is_asleep()) return;
  Parts& room = *parts_;
  room.context.clock.set(now);
  room.context.clock.advance();
  room.seats.free_expired();
  room.cycle.advance();
  const bool sleeps = !room.seats.empty() && room.are_all_idle() && room.cycle.hold() != Hold::none;
  if (std::exchange(room.told_asleep, sleeps) != sleeps) room.seats.announce_sleep(sleeps);
  const RunningMatch* match = room.cycle.match();
  if (!match) return;
  room.broadcasts.send_changes(room.replicator.match_number());
  room.replicator.send_snapshots(*match, room.cycle.hold(), behind);
  room.replicator.send_downloads();
}

bool Room::is_asleep() const {
  const Parts& room = *parts_;
  if (!room.seats.empty()) return room.told_asleep && room.are_all_idle();
  const RunningMatch* match = room.cycle.match();
  return !match || (match->origin() == RunningMatch::Origin::taken_over && !match->has_begun());
}

void Room::configure(RoomSettings settings) {
  Parts& room = *parts_;
  const RoomSettings old = std::exchange(room.context.settings, std::move(settings));
  const RoomSettings& now = room.context.settings;
  if (now.rotation != old.rotation || now.pack->digest != old.pack->digest)
    room.cycle.rotation().start_over();
  if (room.cycle.match() && now.bot_level != old.bot_level)
    room.cycle.match()->set_bot_level(now.bot_level);
  room.seats.note_change();
}

void Room::say(std::string_view text) { parts_->chat.announce(text); }

bool Room::dismiss(PlayerId player, const Refusal& why) {
  Seat* seat = parts_->seats.find(player);
  if (seat) parts_->seats.free(*seat, why);
  return seat != nullptr;
}

void Room::mute(const Digest& identity, bool muted) { parts_->chat.set_muted(identity, muted); }

Result<> Room::change_map(std::string_view map) {
  Parts& room = *parts_;
  const Pack& pack = *room.context.settings.pack;
  const std::optional<MapId> found = find_named<MapId>(pack.maps, map);
  if (!found) {
    std::string known;
    for (const Map& other : pack.maps) known += (known.empty() ? "" : ", ") + other.name;
    return fail("pack {} has no map \"{}\"; it has {}", pack.name, map, known);
  }
  room.cycle.abort();
  room.cycle.rotation().choose(*found);
  if (!room.seats.empty()) room.cycle.begin();
  return {};
}

void Room::end_match() { parts_->cycle.decide(); }

void Room::drain(bool draining) { parts_->cycle.drain(draining); }

void Room::close(const Refusal& why) {
  if (why.reason == RefusalReason::restarting) {
    parts_->cycle.suspend();
    parts_->seats.drop_all(why);
  } else {
    parts_->cycle.abort();
    parts_->seats.free_all(why);
  }
}

void Room::supply_log(Result<SavedLog> log) { parts_->logs.supply(std::move(log)); }

RoomStatus Room::status() const {
  const Parts& room = *parts_;
  const RoomSettings& settings = room.context.settings;
  const RunningMatch* match = room.cycle.match();
  const Pack& pack = match ? *match->pack() : *settings.pack;
  const std::size_t people = room.seats.count_players();
  return {.name = settings.name,
          .pack = pack.name,
          .map = pack[match ? match->world().match.map : room.cycle.rotation().upcoming()].name,
          .tick = match ? match->world().tick : Tick{},
          .people = people,
          .bots = match ? room.seats.bots().size() : 0,
          .spectators = room.seats.size() - people,
          .idle = static_cast<std::size_t>(
              std::ranges::count(room.seats.all(), SeatRole::idle, &Seat::role)),
          .max_players = settings.max_players,
          .has_password = !settings.password.empty(),
          .draining = room.cycle.is_draining(),
          .counters = room.context.counters};
}

std::vector<Occupant> Room::occupants() const {
  const Parts& room = *parts_;
  std::vector<Occupant> occupants;
  for (const Seat& seat : room.seats.all()) {
    Occupant& occupant =
        occupants.emplace_back(Occupant{.player = seat.player(),
                                        .name = seat.name(),
                                        .identity = seat.key().identity,
                                        .address = seat.address(),
                                        .ping_ms = room.seats.ping_of(seat),
                                        .spectator = seat.is_spectator(),
                                        .muted = room.chat.is_muted(seat.key().identity)});
    if (const Player* player = find_player(*world(), seat.player())) {
      occupant.team = character_of(*world(), *player).team;
      occupant.score = player->score;
    }
    if (const ClientChannel* channel = seat.channel()) {
      occupant.connection = channel->stream().connection();
      occupant.on_stream = channel->wants_stream();
    }
  }
  return occupants;
}

bool Room::has_place_for(const SeatKey& key) const { return parts_->seats.find(key) != nullptr; }

const World* Room::world() const {
  const RunningMatch* match = parts_->cycle.match();
  return match ? &match->world() : nullptr;
}

}  // namespace fracas
