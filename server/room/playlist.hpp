// Which match is next: the playlist's, unless a vote or a moderator says otherwise.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "server/room/seats.hpp"

namespace fracas {

class Playlist {
 public:
  struct Choice {
    std::uint64_t position = 0;
    MatchPlan plan;
  };

  Playlist(RoomContext& room, Seats& seats) : room_(room), seats_(seats) {}

  MatchPlan upcoming() const;
  // The upcoming match has begun, or is skipped.
  void move_on() { go_to(room_.evening->position + 1); }
  // Makes that map the upcoming one: of that pack if it is in the playlist and has one of that
  // name, and else of any. The playlist goes on from there. False if no pack has it.
  bool choose(std::string_view pack, std::string_view map, bool has_moved_on);
  // Moves on to the next match that is not to be avoided, if there is one within a lap.
  void pass_over(const std::function<bool(const MatchPlan&)>& is_avoided);
  void start_over() { go_to(0); }

  void open_ballot();
  void vote(Seat& seat, std::size_t choice) const;
  // The most votes win, and a tie goes to the playlist's next.
  void close_ballot();
  void drop_ballot() { ballot_.clear(); }
  // Empty unless a vote is on.
  const std::vector<Choice>& ballot() const { return ballot_; }
  std::uint64_t ballots_opened() const { return ballots_opened_; }
  std::vector<std::size_t> votes() const;

 private:
  const std::vector<PlaylistEntry>& entries() const { return room_.settings.playlist; }
  MatchPlan plan_at(std::uint64_t position) const;
  void go_to(std::uint64_t position, std::string_view map = {});

  RoomContext& room_;
  Seats& seats_;
  std::vector<Choice> ballot_;
  std::uint64_t ballots_opened_ = 0;
};

}  // namespace fracas
