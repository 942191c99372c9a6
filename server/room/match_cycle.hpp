// The course of a room's matches, from phase to phase: waiting, countdown, playing and results.
#pragma once

#include <optional>

#include "server/room/failed_scripts.hpp"
#include "server/room/lineup.hpp"
#include "server/room/lobby.hpp"
#include "server/room/log_downloads.hpp"
#include "server/room/playlist.hpp"
#include "server/room/replicator.hpp"

namespace fracas {

inline constexpr std::chrono::seconds countdown_time{3};

class MatchCycle {
 public:
  MatchCycle(RoomContext& room, Seats& seats, Replicator& replicator, LogDownloads& logs,
             Recorder& recorder)
      : room_(room), seats_(seats), replicator_(replicator), logs_(logs), recorder_(recorder) {}

  // Null while the room is empty. Whoever has a seat has a world to see, if only a warm-up's.
  RunningMatch* match() { return match_ ? &*match_ : nullptr; }
  const RunningMatch* match() const { return match_ ? &*match_ : nullptr; }
  Lineup& lineup() { return *lineup_; }
  Playlist& playlist() { return playlist_; }
  const Playlist& playlist() const { return playlist_; }
  Phase phase() const { return match_ ? match_->phase() : Phase::waiting; }
  Hold hold() const { return hold_; }
  Ticks countdown() const { return phase() == Phase::countdown ? countdown_ : Ticks{}; }
  bool is_draining() const { return draining_; }
  RoomStatus status() const;
  // Of the match that is played, whose results show, or that is waited for.
  MatchPlan plan() const;
  // For a newcomer to a room that waits after its script has failed; else empty.
  std::string explain_wait() const;

  // Begins the wait for the playlist's upcoming match.
  void open_lobby();
  void inherit(const Inheritance& inheritance);
  // One tick's worth, which may leave no match.
  void advance();
  // The best score wins, without a wait for anyone.
  void decide();
  // Leaves no match. One that was not decided yet goes on record as aborted.
  void abort() { cut_short({}); }
  // Leaves no match, and one that a later start may resume.
  void suspend();

  // Each of these three aborts a match that is being played, and ends a pause.
  void restart();
  void skip();
  // False if no pack in the playlist has that map.
  bool change_map(std::string_view map, bool at_once);
  // After a change of the settings. The playlist starts over if it has other packs or maps.
  void follow_playlist(const std::vector<PlaylistEntry>& old);

  // For somebody who is alone in their own game, and has its menu open.
  void pause_for_menu(bool paused) { paused_for_menu_ = paused; }
  // A map on which the script has failed may be played again at once.
  void forget_failures() { failed_.forget_all(); }
  // No match follows this one.
  void drain(bool draining) { draining_ = draining; }

 private:
  void start(SharedPack pack, Opening opening, RunningMatch::Origin origin,
             replay::Performances so_far = {});
  void start_planned(RunningMatch::Origin origin);
  void drop();
  void cut_short(Abort abort);
  void break_off(bool starts_now);
  bool is_paused();
  bool is_deserted() const;
  bool leave_if_deserted();
  void run_lobby();
  bool is_awaiting_players();
  Hold next_hold();
  void gather_input();
  void step();
  void report_runs(const Outcomes& outcomes);
  void abort_for_script();
  Ticks wait_for(const MatchPlan& plan) const;
  void report_end(MatchEnding ending);
  void move_on();

  RoomContext& room_;
  Seats& seats_;
  Replicator& replicator_;
  LogDownloads& logs_;
  Recorder& recorder_;
  Playlist playlist_{room_, seats_};
  Lobby lobby_{room_, seats_};
  FailedScripts failed_;
  std::optional<RunningMatch> match_;
  std::optional<Lineup> lineup_;  // of that match
  // Of the match that the lobby waits for. The preview shares them, and so looks the same.
  MatchPlan plan_;
  std::uint64_t seed_ = 0;
  Ticks countdown_{};
  // An inherited match waits so long for its owners, or for somebody to choose a character.
  Ticks wait_{};
  Hold hold_ = Hold::none;
  bool paused_for_menu_ = false;
  bool deciding_ = false;
  bool draining_ = false;
};

}  // namespace fracas
