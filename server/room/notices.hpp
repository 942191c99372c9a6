// What a room tells its clients besides the roster: its terms, the tally, and the two kinds of
// vote.
#pragma once

#include <vector>

#include "server/room/called_vote.hpp"

namespace fracas {

class Notices {
 public:
  Notices(RoomContext& room, Seats& seats, const Playlist& playlist, const CalledVote& vote)
      : room_(room), seats_(seats), playlist_(playlist), vote_(vote) {}

  // Brings a newcomer up to what the others were told.
  void greet(Seat& seat);
  void send_lobby() const { seats_.broadcast(lobby_message()); }
  // On each tick.
  void send_changes();

 private:
  SharedBytes lobby_message() const;
  SharedBytes tally_message() const;
  SharedBytes ballot_message(bool with_choices) const;
  SharedBytes called_vote_message(bool may_answer) const;

  RoomContext& room_;
  Seats& seats_;
  const Playlist& playlist_;
  const CalledVote& vote_;
  // As they were last told.
  bool paused_ = false;
  std::int32_t tallied_matches_ = 0;
  std::uint64_t ballots_opened_ = 0;
  std::vector<std::size_t> votes_;
  CalledVote::Count count_;
  RoomTick next_changes_on_;
};

}  // namespace fracas
