// Who plays in one match. It turns the room's seats into events: people join as they become ready,
// bots take the places that are left, the idle make way, and teams stay even.
#pragma once

#include <optional>

#include "server/room/running_match.hpp"
#include "server/room/seats.hpp"

namespace fracas {

// So long a team may be short of people, in case they come back, before somebody is moved to it.
inline constexpr std::chrono::seconds longest_uneven_play{5};

class Lineup {
 public:
  Lineup(RoomContext& room, Seats& seats, RunningMatch& match)
      : room_(room), seats_(seats), match_(match) {}

  // Before each step.
  void update();
  // Before a last step, which nobody is to join.
  void queue_leaves();

  void request_team(Seat& seat, Team team);

 private:
  void fill_with_bots();
  void hand_over_to_bots();
  void queue_join(PlayerId id, const std::string& name, Controller controller, Team team);
  void queue_person(Seat& seat);
  void queue_joins();
  void even_out_teams();
  void bench_the_idle();

  RoomContext& room_;
  Seats& seats_;
  RunningMatch& match_;
  std::optional<std::uint64_t> revision_;  // of the seats, as the world has them
  std::optional<Tick> uneven_since_;
};

}  // namespace fracas
