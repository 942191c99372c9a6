// Which map is next: the rotation's, unless a vote or the operator says otherwise.
#pragma once

#include <optional>
#include <vector>

#include "server/room/seats.hpp"

namespace fracas {

class MapRotation {
 public:
  MapRotation(const RoomSettings& settings, Seats& seats) : settings_(settings), seats_(seats) {}

  MapId upcoming() const;
  // The rotation goes on from the map that is played, if it has it.
  void note_played(MapId map);
  void choose(MapId map) { chosen_ = map; }
  // For other maps in the settings.
  void start_over();

  void open_ballot();
  void vote(Seat& seat, MapId map);
  // The most votes win, and a tie goes to the rotation's next.
  void close_ballot();
  // Empty unless a vote is on.
  const std::vector<MapId>& ballot() const { return ballot_; }
  std::size_t votes_for(MapId map) const;

 private:
  MapId map_at(std::size_t ahead) const;
  const std::vector<MapId>& maps() const {
    return settings_.rotation.empty() ? settings_.pack->rotation : settings_.rotation;
  }

  const RoomSettings& settings_;
  Seats& seats_;
  std::size_t next_ = 0;
  std::optional<MapId> chosen_;
  std::vector<MapId> ballot_;
};

}  // namespace fracas
