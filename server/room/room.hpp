// A shared game that plays one match after another: events in, step, log, snapshots out. It owns no
// socket, thread or clock, and is used by one thread at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/bots/bots.hpp"
#include "server/room/ports.hpp"
#include "shared/base/result.hpp"
#include "shared/record/recorder.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {

struct RoomSettings {
  std::string name;
  SharedPack pack;
  std::vector<MapId> rotation;  // empty for the pack's own
  std::size_t max_players = 16;
  std::size_t max_spectators = 16;
  std::size_t bots = 0;  // bots fill the room up to this many players, and give way to people
  BotLevel bot_level = BotLevel::normal;
  std::string password;
  bool log_download = true;
  bool may_pause = false;  // a person who is alone in the room may stop time
};

// A match to carry on from, in place of a new one.
struct Inheritance {
  enum class Way {
    resume,     // in the same log: the owners get their characters back, and are awaited briefly
    take_over,  // in a new log: bots play every character until a joiner chooses it
  };
  SharedPack pack;
  World world;
  Way way = Way::resume;
  std::vector<Owner> owners;
};

struct RoomStart {
  std::uint64_t seed = 0;  // random: it makes the matches' seeds
  std::optional<Inheritance> inheritance;
  std::uint64_t first_count = 1;  // of beats and packets; tests start them near a power of two
  std::vector<Digest> muted;      // identities that may not chat
};

// A client whose `proto::Hello` asks for this room, and has the right version.
struct Applicant {
  ConnectionId connection = ConnectionId::none;  // new, random, and no other connection's
  Digest identity{};
  Secret secret{};
  Address address;  // of the stream
  std::string name;
  std::string password;
  bool spectate = false;
};

struct Occupant {
  PlayerId player = PlayerId::none;
  std::string name;
  Digest identity{};
  ConnectionId connection = ConnectionId::none;  // `none` while only the place is kept
  Address address;                               // the newest that is known
  Team team = Team::none;
  int score = 0;
  std::optional<int> ping_ms;
  bool spectator = false;
  bool on_stream = false;  // snapshots go over TCP
  bool muted = false;
};

// Totals since the room opened.
struct RoomCounters {
  std::uint64_t steps = 0;
  std::uint64_t matches = 0;
  std::uint64_t snapshots_sent = 0;
  std::uint64_t snapshots_shed = 0;
  std::uint64_t packets_received = 0;
  std::uint64_t packets_lost = 0;
  std::uint64_t packets_rejected = 0;  // forged, replayed, malformed or over the rate
  std::uint64_t late_commands = 0;
  std::uint64_t resumes = 0;
};

struct RoomStatus {
  std::string name;
  std::string pack;
  std::string map;
  Tick tick;
  std::size_t people = 0;  // who play, or whose place is kept
  std::size_t bots = 0;
  std::size_t spectators = 0;
  std::size_t max_players = 0;
  bool has_password = false;
  bool draining = false;
  RoomCounters counters;
};

struct SavedLog {
  std::string name;  // of the file, without its folder
  std::string bytes;
};

class Room {
 public:
  // The outlet, the recorder and the observer must outlive the room.
  Room(RoomSettings settings, RoomStart start, RoomOutlet& outlet, Recorder& recorder,
       RoomObserver& observer);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  // ---- From the network. Any bytes are safe, and an unknown connection is ignored. ----

  // Sends the welcome, or returns why not and sends nothing. An identity that has a place gets it
  // back whether or not the room is full, and its older connection is closed.
  [[nodiscard]] std::optional<Refusal> admit(const Applicant& applicant, Instant now);
  // A serialised `proto::ClientMessage` that followed the hello.
  void receive_message(ConnectionId from, std::string_view message, Instant now);
  void receive_datagram(const Address& from, std::string_view datagram, Instant now);
  // Play goes on over UDP. The room calls `RoomOutlet::close` when it is done with the connection.
  void stream_closed(ConnectionId connection);

  // ---- Time ----

  // One tick; call it 60 times a second unless the room is asleep. `behind` is how long after its
  // due time the call comes: a room that runs behind sends fewer snapshots until it has caught up.
  void tick(Instant now, Duration behind = {});
  // Nobody is here and no place is kept, so nothing happens until `admit`.
  [[nodiscard]] bool is_asleep() const;

  // ---- From the operator ----

  // The pack and the rotation apply from the next match, the rest at once. Nobody is dropped.
  void configure(RoomSettings settings);
  void say(std::string_view text);
  // Frees the place and tells the client why. Both return false if there is no such person.
  bool dismiss(PlayerId player, const Refusal& why);
  bool mute(PlayerId player, bool muted);
  // Ends the match and starts one on that map of the configured pack.
  [[nodiscard]] Result<> change_map(std::string_view map);
  // The results show, and the next match follows.
  void end_match();
  // Admits nobody new, and dismisses everyone once this match's results have shown.
  void drain(bool draining = true);
  // Dismisses everyone. With `restarting`, the match and its owners stay as they are, to be
  // resumed; with any other reason the match ends. Only the destructor may follow.
  void close(const Refusal& why);
  void supply_log(Result<SavedLog> log);

  [[nodiscard]] RoomStatus status() const;
  [[nodiscard]] std::vector<Occupant> occupants() const;
  [[nodiscard]] bool has_place_for(const Digest& identity) const;  // one that is already theirs
  // Null while no match is on.
  [[nodiscard]] const World* world() const;

 private:
  std::unique_ptr<struct RoomState> state_;
};

}  // namespace fracas
