#include "server/room/room.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/wire.pb.h"
#include "server/room/notices.hpp"
#include "server/room/requests.hpp"
#include "server/room/roster_updates.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {

// Each uses those above it.
struct Room::Parts {
  Parts(RoomSettings settings, const RoomStart& start, RoomOutlet& outlet, Recorder& recorder,
        RoomObserver& observer)
      : context{std::move(settings),
                outlet,
                observer,
                RoomClock{room_tick_from(start.first_count) + BaselineHistory::memory},
                SecretRandom{start.seed},
                SavedEvening{start.evening, observer}},
        seats(context, start),
        cycle(context, seats, replicator, logs, recorder),
        chat(context, seats, cycle, start.muted),
        expressions(context, seats, chat, recorder) {}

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
  Expressions expressions;
  CalledVote vote{context, seats, cycle, chat};
  RosterUpdates roster{context, seats, cycle};
  Notices notices{context, seats, cycle.playlist(), vote};
  RequestHandler requests{context, seats, cycle, chat, expressions, vote, logs};
  bool told_asleep = false;
};

Room::Room(RoomSettings settings, const RoomStart& start, RoomOutlet& outlet, Recorder& recorder,
           RoomObserver& observer)
    : parts_(std::make_unique<Parts>(std::move(settings), start, outlet, recorder, observer)) {
  if (start.inheritance) {
    parts_->cycle.inherit(*start.inheritance);
    parts_->seats.review_roles();
  } else {
    parts_->context.evening.change([](Evening& evening) { evening.results_of.clear(); });
  }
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
    if (auto refusal = room.seats.refusal_as_stranger(applicant.key.identity)) return refusal;
    // Digests are compared, so that the time taken tells nothing about the password.
    if (!password.empty() && sha256(applicant.password) != sha256(password)) {
      return Refusal{RefusalReason::wrong_password};
    }
    const UserRole role = room.context.observer.account_of(applicant.key.identity).role;
    if (!room.seats.make_place(applicant.spectate, applicant.address.ip, role))
      return Refusal{RefusalReason::full};
    if (!room.cycle.match()) room.cycle.open_lobby();
    const bool chooses = room.cycle.match()->origin() == RunningMatch::Origin::taken_over &&
                         !room.seats.bots().empty();
    const SeatRole as_player = chooses ? SeatRole::choosing : SeatRole::player;
    seat = &room.seats.add(applicant, applicant.spectate ? SeatRole::spectator : as_player);
  }
  room.seats.connect(*seat, applicant, resumed);
  room.expressions.dress(*seat, applicant.appearance);
  room.replicator.offer_pack(seat->channel()->stream());
  room.roster.greet(seat->channel()->stream());
  room.notices.greet(*seat);
  if (const std::string wait = room.cycle.explain_wait(); !wait.empty())
    seat->channel()->stream().tell(wait);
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
  room.vote.advance();
  room.expressions.advance();
  room.cycle.advance();
  const bool sleeps = !room.seats.empty() && room.are_all_idle() && room.cycle.hold() != Hold::none;
  if (std::exchange(room.told_asleep, sleeps) != sleeps) room.seats.announce_sleep(sleeps);
  const RunningMatch* match = room.cycle.match();
  if (!match) return;
  room.roster.send_changes(room.replicator.match_number());
  room.notices.send_changes();
  room.replicator.send_snapshots(*match, room.cycle.hold(), room.cycle.countdown(), behind);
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
  room.cycle.follow_playlist(old.playlist);
  if (room.cycle.match() && now.bot_level != old.bot_level) room.cycle.match()->reset_bots();
  room.seats.review_roles();
  room.notices.send_lobby();
}

void Room::say(std::string_view text) { parts_->chat.announce(text); }

bool Room::dismiss(PlayerId player, const Refusal& why) {
  Seat* seat = parts_->seats.find(player);
  if (seat) parts_->seats.free(*seat, why);
  return seat != nullptr;
}

void Room::mute(const Digest& identity, bool muted) { parts_->chat.set_muted(identity, muted); }

Result<> Room::change_map(std::string_view map, bool at_once) {
  if (parts_->cycle.change_map(map, at_once)) return {};
  const std::vector<PlaylistEntry>& playlist = parts_->context.settings.playlist;
  std::vector<std::string> packs;
  std::vector<std::string> maps;
  for (const PlaylistEntry& entry : playlist) {
    if (std::ranges::count(packs, entry.pack->name) > 0) continue;
    packs.push_back(entry.pack->name);
    for (const Map& other : entry.pack->maps) maps.push_back(other.name);
  }
  return fail("pack {} has no map \"{}\"; it has {}", fmt::join(packs, " or "), map,
              fmt::join(maps, ", "));
}

void Room::restart() { parts_->cycle.restart(); }

void Room::skip() { parts_->cycle.skip(); }

void Room::start_now() {
  if (parts_->cycle.phase() == Phase::playing) return;
  parts_->cycle.forget_failures();
  parts_->context.evening.change([](Evening& evening) {
    evening.starts_now = true;
    evening.paused = false;
  });
}

void Room::pause(bool paused) {
  parts_->context.evening.change([&](Evening& evening) { evening.paused = paused; });
}

Result<> Room::fix_team(const Digest& identity, Team team) {
  const auto has_it = [&](const PlaylistEntry& entry) {
    return is_team(*entry.pack, team) && !entry.pack->rules.script_picks_teams;
  };
  if (team != Team::none && std::ranges::none_of(parts_->context.settings.playlist, has_it))
    return fail("no mode of this room has a team {} that can be chosen", number_of(team));
  parts_->context.evening.change([&](Evening& evening) {
    evening.fixed_teams[identity] = team;
    if (team == Team::none) evening.fixed_teams.erase(identity);
  });
  parts_->seats.note_change();
  return {};
}

void Room::reset_tally() {
  parts_->context.evening.change([](Evening& evening) { evening.tally = {}; });
}

void Room::end_evening() {
  parts_->context.evening.change([](Evening& evening) {
    evening.tally = {};
    evening.fixed_teams.clear();
  });
}

void Room::review_roles() { parts_->seats.review_roles(); }

void Room::answer_command(ConnectionId to, const std::string& reply) {
  proto::ServerMessage message;
  message.set_admin(reply);
  if (Seat* seat = parts_->seats.find(to)) seat->channel()->stream().send(message);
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

RoomStatus Room::status() const { return parts_->cycle.status(); }

MatchPlan Room::plan() const { return parts_->cycle.plan(); }

Tally Room::tally() const { return parts_->context.evening->tally; }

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
                                        .muted = room.chat.is_muted(seat.key().identity),
                                        .ready = seat.is_ready});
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
