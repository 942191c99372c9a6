// The inside of a room: its data, and what each of its files offers to the others.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "proto/wire.pb.h"
#include "server/room/intake.hpp"
#include "server/room/path.hpp"
#include "server/room/room.hpp"
#include "server/room/roster.hpp"
#include "shared/base/allowance.hpp"
#include "shared/base/journal.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"
#include "shared/wire/connection_table.hpp"
#include "shared/wire/names.hpp"
#include "shared/wire/snapshot_writer.hpp"

namespace fracas {

// A client from whom nothing has come for this long gets no snapshots, and keeps no match going.
inline constexpr std::chrono::seconds longest_absence{3};

struct Upload {
  std::shared_ptr<const std::string> bytes;
  std::size_t sent = 0;
  std::optional<std::size_t> confirmed;  // nothing until the client asks for it
};

// One connection. It lasts beyond its stream, for as long as its seat has no newer one.
struct Session {
  ConnectionId connection;
  Seal seal;
  Path path;
  Intake intake;
  SnapshotWriter snapshots;

  bool stream_open = true;
  bool ready = false;  // has the match's pack
  bool wants_stream = false;
  std::uint32_t messages_sent = 0;
  Allowance packets;
  Allowance messages;

  // Of the newest packet.
  PacketNumber heard = 0;
  Beat heard_on;
  Instant heard_at;
  Instant datagram_heard_at;
  std::uint64_t lost = 0;

  Beat seen;  // of the newest snapshot that was acknowledged
  std::optional<double> ping_ms;
  Beat next_snapshot_on;
  Beat next_probe_on;

  // While it watches: what the client asks for, and what it gets.
  PlayerId follow = PlayerId::none;
  std::optional<Vec> roam;
  PlayerId followed = PlayerId::none;
  Vec focus;

  Upload pack;
  Upload log;
  bool awaits_log = false;
};

// A person's place, which outlasts connections and matches.
struct Seat {
  PlayerId player = PlayerId::none;
  Digest identity{};
  std::uint64_t token = 0;
  std::string name;
  std::string wanted_name;
  Address address;
  bool spectator = false;
  bool choosing = false;  // a player who has yet to choose a character
  bool in_match = false;
  bool muted = false;
  Team team = Team::none;  // that was asked for
  std::optional<MapId> vote;
  std::optional<Instant> heard_at;  // nothing for an owner, until the room's first tick
  Allowance chat;
  Allowance wishes;
  Allowance warnings;
  Allowance logs;
  NoticeQueue notices;
  std::optional<Session> session;
};

struct BotSeat {
  PlayerId player = PlayerId::none;
  std::string name;
  bool in_match = false;
};

struct Play {
  enum class Log { unopened, open, finished };

  SharedPack pack;
  World world;
  Outcomes opening;
  Bots bots;
  Frame frame;
  Log log = Log::unopened;
  bool taken_over = false;
  // An inherited match waits so long for its owners, or for somebody to choose a character.
  Duration wait{};
  std::optional<Instant> waiting_since;
  std::vector<MapId> ballot;
};

struct RoomState {
  RoomSettings settings;
  RoomOutlet& outlet;
  Recorder& recorder;
  RoomObserver& observer;
  std::uint64_t seed = 0;
  std::uint64_t draws = 0;
  PacketNumber first_packet = 1;
  Beat beat;  // the last that was stepped
  Instant now;
  std::array<Instant, SnapshotWriter::baseline_life.count()> beat_times{};

  std::vector<std::unique_ptr<Seat>> seats;  // in order of player
  ConnectionTable<Seat*> connections;
  std::vector<BotSeat> bots;
  std::unordered_set<std::string> names;  // the keys of those that are taken
  std::vector<Digest> muted;              // so that leaving and coming back doesn't help
  std::uint32_t last_player = 0;
  std::uint32_t bots_named = 0;
  bool seating_changed = false;

  std::unique_ptr<Play> play;
  std::uint32_t match_number = 0;
  std::size_t next_in_rotation = 0;
  std::optional<MapId> next_map;  // by a vote or the operator
  Digest offered_pack{};
  Beat offered_from;
  std::vector<Event> events;  // for the next step
  Hold hold = Hold::none;
  bool paused = false;
  bool draining = false;

  Roster roster;
  bool roster_changed = false;
  bool ballot_changed = false;
  Beat next_entries_on;
  Beat next_scores_on;
  Beat next_pings_on;
  Beat next_ballot_on;
  Allowance chat;

  bool has_log = false;  // a match has ended
  bool log_requested = false;
  std::string log_name;
  std::weak_ptr<const std::string> log_bytes;  // for as long as somebody downloads it

  double snapshot_share = 1;  // of the full rate
  Duration behind{};
  std::size_t next_viewer = 0;
  RoomCounters counters;

  // Only their memory lasts.
  proto::ClientPacket client_packet;
  proto::ServerPacket server_packet;
  std::string payload;
  std::string datagram;
  Facts facts;
  SnapshotScratch scratch;

  About about() const { return {settings.name, {}}; }
  About about(const Seat& seat) const { return {settings.name, seat.name}; }
  Instant& time_of(Beat of) {
    return beat_times[static_cast<std::size_t>(of.number) % beat_times.size()];
  }
};

// room.cpp
// A number that no client can guess, even from the earlier ones.
std::uint64_t draw(RoomState& room);

// seats.cpp
Seat* find_seat(const RoomState& room, PlayerId player);
Seat* find_seat(const RoomState& room, const Digest& identity);
Seat* find_seat(const RoomState& room, ConnectionId connection);
Seat& add_seat(RoomState& room, PlayerId player, const Digest& identity, std::string name);
void renumber_seat(RoomState& room, Seat& seat, PlayerId player);
std::string name_for(const RoomState& room, std::string_view wish);
std::size_t count_players(const RoomState& room);
bool has_room_for(const RoomState& room, bool spectator);
std::optional<int> ping_of(const RoomState& room, const Seat& seat);
bool is_present(const RoomState& room, const Seat& seat);
std::optional<Refusal> admit_applicant(RoomState& room, const Applicant& applicant);
void hang_up(RoomState& room, Seat& seat, const std::optional<Refusal>& why);
void free_seat(RoomState& room, Seat& seat, const std::optional<Refusal>& why);
void free_all_seats(RoomState& room, const Refusal& why);
void expire_seats(RoomState& room);

// lineup.cpp
void inherit_players(RoomState& room, const std::vector<Owner>& owners);
void settle_lineup(RoomState& room);
// For good: in a match that was taken over, a bot plays it again.
void vacate_character(RoomState& room, Seat& seat);
void choose_character(RoomState& room, Seat& seat, PlayerId bot);

// matches.cpp
void inherit_match(RoomState& room, Inheritance inheritance);
MapId upcoming_map(const RoomState& room);
std::size_t votes_for(const RoomState& room, MapId map);
void begin_match(RoomState& room);
void advance_match(RoomState& room);
void abandon_match(RoomState& room);

// packets.cpp
void receive_packet(RoomState& room, Seat& seat, std::string_view datagram,
                    const std::optional<Address>& from);
// Seals `room.server_packet` into `room.datagram`.
void seal_packet(RoomState& room, Session& session);

// snapshots.cpp
void send_snapshots(RoomState& room, Duration behind);

// requests.cpp
void handle_message(RoomState& room, Seat& seat, std::string_view bytes);

// tidings.cpp
void send(RoomState& room, Session& session, SharedMessage message);
void send(RoomState& room, Session& session, const proto::ServerMessage& message);
void tell(RoomState& room, Seat& seat, std::string_view text);
void spread_chat(RoomState& room, const Seat* speaker, std::string_view text, bool team_only);
SharedMessage ballot_message(const RoomState& room);
void send_tidings(RoomState& room);

// uploads.cpp
void offer_pack(RoomState& room, Session& session);
void ask_for_log(RoomState& room, Seat& seat);
void hand_out_log(RoomState& room, Result<SavedLog> log);
void confirm_upload(Session& session, const proto::Fetch& fetch);
void send_uploads(RoomState& room);

}  // namespace fracas
