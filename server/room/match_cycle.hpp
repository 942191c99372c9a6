// The course of a room's matches: each one's start, its steps, what holds it still, its end and the
// next.
#pragma once

#include <optional>

#include "server/room/lineup.hpp"
#include "server/room/log_downloads.hpp"
#include "server/room/map_rotation.hpp"
#include "server/room/replicator.hpp"

namespace fracas {

class MatchCycle {
 public:
  MatchCycle(RoomContext& room, Seats& seats, Replicator& replicator, LogDownloads& logs,
             Recorder& recorder)
      : room_(room), seats_(seats), replicator_(replicator), logs_(logs), recorder_(recorder) {}

  // Null while no match is on. There is one whenever somebody has a seat.
  RunningMatch* match() { return match_ ? &*match_ : nullptr; }
  const RunningMatch* match() const { return match_ ? &*match_ : nullptr; }
  Lineup& lineup() { return *lineup_; }
  MapRotation& rotation() { return rotation_; }
  const MapRotation& rotation() const { return rotation_; }
  Hold hold() const { return hold_; }
  bool is_draining() const { return draining_; }

  void begin();
  void inherit(const Inheritance& inheritance);
  // One tick's worth, which may leave no match.
  void advance();
  // The best score wins, without a wait for anyone.
  void decide();
  // Leaves no match. One that was not decided yet goes on record as aborted or abandoned.
  void abort();
  // Leaves no match, and one that a later start may resume.
  void suspend();

  void pause(bool paused) { paused_ = paused; }
  // No match follows this one.
  void drain(bool draining) { draining_ = draining; }

 private:
  void start(SharedPack pack, Opening opening, RunningMatch::Origin origin);
  void drop();
  bool is_awaiting_players();
  Hold next_hold();
  void gather_input();
  void step();
  void report_end(MatchEnding ending);
  void move_on();

  RoomContext& room_;
  Seats& seats_;
  Replicator& replicator_;
  LogDownloads& logs_;
  Recorder& recorder_;
  MapRotation rotation_{room_.settings, seats_};
  std::optional<RunningMatch> match_;
  std::optional<Lineup> lineup_;  // of that match
  // An inherited match waits so long for its owners, or for somebody to choose a character.
  Ticks wait_{};
  Hold hold_ = Hold::none;
  bool paused_ = false;
  bool deciding_ = false;
  bool draining_ = false;
};

}  // namespace fracas
