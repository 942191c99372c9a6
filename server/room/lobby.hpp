// Before a match: whether it may start, and who is on which team.
#pragma once

#include <vector>

#include "server/room/seats.hpp"

namespace fracas {

// So long a match that starts by itself waits for those who are still fetching its pack.
inline constexpr std::chrono::seconds longest_wait_for_pack{5};

class Lobby {
 public:
  Lobby(RoomContext& room, Seats& seats) : room_(room), seats_(seats) {}

  // The wait for another match begins.
  void open();
  // Once it has said yes, only a change in who is here or ready makes it say no.
  [[nodiscard]] bool may_start();
  // Spreads those who have chosen no team so that the teams are even in size and in strength. It
  // does so again only when somebody comes or goes, so people get the teams that they see.
  void deal_teams(const Pack& pack);

 private:
  bool is_here(const Seat& seat) const;

  RoomContext& room_;
  Seats& seats_;
  RoomTick waits_for_pack_until_;
  std::vector<PlayerId> dealt_;
};

}  // namespace fracas
