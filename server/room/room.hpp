// A shared game that plays one match after another: events in, step, log, snapshots out. It owns no
// socket, thread or clock, and is used by one thread at a time.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "server/room/ports.hpp"
#include "server/room/status.hpp"
#include "shared/base/result.hpp"
#include "shared/record/recorder.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {

class Room {
 public:
  // The outlet, the recorder and the observer must outlive the room.
  Room(RoomSettings settings, const RoomStart& start, RoomOutlet& outlet, Recorder& recorder,
       RoomObserver& observer);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  // ---- From the network. Any bytes are safe, and an unknown connection is ignored. ----

  // Sends the welcome, or returns why not and sends nothing. A window that has a place gets it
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
  // Nobody is here but the idle, and no place is kept. Nothing happens until another call comes.
  [[nodiscard]] bool is_asleep() const;

  // ---- From the operator ----

  // The playlist applies from the next match, the rest at once. Nobody is dropped, unless the room
  // is for members from now on.
  void configure(RoomSettings settings);
  void say(std::string_view text);
  // Frees the place and tells the client why. False if there is no such person.
  bool dismiss(PlayerId player, const Refusal& why);
  void mute(const Digest& identity, bool muted);
  // Each of these three aborts a match that is being played, and ends a pause, if it acts at once.
  [[nodiscard]] Result<> change_map(std::string_view map, bool at_once = true);
  void restart();
  void skip();
  // The next match waits for nobody to be ready, and for no more than one player.
  void start_now();
  void pause(bool paused);
  // It holds until `Team::none` lifts it. Fails if no pack in the playlist has that team.
  [[nodiscard]] Result<> fix_team(const Digest& identity, Team team);
  void reset_tally();
  // For when everybody has long gone: the tally and the fixed teams are forgotten.
  void end_evening();
  void review_roles();
  // A serialised reply of `proto/admin.proto`.
  void answer_command(ConnectionId to, const std::string& reply);
  // The best score wins now. The results show, and the next match follows.
  void end_match();
  // Admits nobody new, and dismisses everyone once this match's results have shown.
  void drain(bool draining = true);
  // Dismisses everyone. With `restarting`, the match and its owners stay as they are, to be
  // resumed; with any other reason it is aborted. Only the destructor may follow.
  void close(const Refusal& why);
  void supply_log(Result<SavedLog> log);

  [[nodiscard]] RoomStatus status() const;
  // Of the match that is played, whose results show, or that is waited for.
  [[nodiscard]] MatchPlan plan() const;
  [[nodiscard]] std::vector<Occupant> occupants() const;
  [[nodiscard]] bool has_place_for(const SeatKey& key) const;  // one that is already theirs
  [[nodiscard]] Tally tally() const;
  // A warm-up's too; null while the room is empty.
  [[nodiscard]] const World* world() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fracas
