// Keeps all clients' rosters up to date, the more slowly the larger the room.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "server/room/match_cycle.hpp"
#include "server/room/roster.hpp"

namespace fracas {

// News of everyone goes to everyone, so the larger the room, the rarer it is.
[[nodiscard]] Ticks news_interval(std::size_t people);

class RosterUpdates {
 public:
  RosterUpdates(RoomContext& room, Seats& seats, const MatchCycle& cycle)
      : room_(room), seats_(seats), cycle_(cycle) {}

  // Brings a newcomer up to what the others were told.
  void greet(ClientStream& stream);
  // On each tick of a match.
  void send_changes(std::uint32_t match_number);

 private:
  std::optional<Roster::Depth> roster_due(bool is_urgent);
  std::vector<Roster::Line> roster_lines() const;

  RoomContext& room_;
  Seats& seats_;
  const MatchCycle& cycle_;
  // As they were last told.
  Roster roster_;
  std::uint64_t seats_revision_ = 0;
  std::pair<std::uint32_t, bool> match_and_end_;

  RoomTick next_entries_on_;
  RoomTick next_scores_on_;
  RoomTick next_pings_on_;
};

}  // namespace fracas
