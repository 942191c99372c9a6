#include "server/room/map_rotation.hpp"

#include <algorithm>

namespace fracas {
namespace {

constexpr std::size_t max_ballot_maps = 6;

}  // namespace

MapId MapRotation::map_at(std::size_t ahead) const {
  return maps()[(next_ + ahead) % maps().size()];
}

MapId MapRotation::upcoming() const { return chosen_.value_or(map_at(0)); }

void MapRotation::note_played(MapId map) {
  chosen_.reset();
  ballot_.clear();
  for (std::size_t ahead = 0; ahead < maps().size(); ++ahead) {
    if (map_at(ahead) != map) continue;
    next_ += ahead + 1;
    return;
  }
}

void MapRotation::start_over() {
  next_ = 0;
  chosen_.reset();
  ballot_.clear();
}

void MapRotation::open_ballot() {
  for (Seat& seat : seats_.all()) seat.vote.reset();
  for (std::size_t ahead = 0; ahead < maps().size() && ballot_.size() < max_ballot_maps; ++ahead) {
    if (std::ranges::count(ballot_, map_at(ahead)) == 0) ballot_.push_back(map_at(ahead));
  }
  if (ballot_.size() < 2) ballot_.clear();
}

void MapRotation::vote(Seat& seat, MapId map) {
  if (std::ranges::count(ballot_, map) > 0) seat.vote = map;
}

void MapRotation::close_ballot() {
  const auto winner =
      std::ranges::max_element(ballot_, {}, [&](MapId map) { return votes_for(map); });
  if (winner != ballot_.end()) chosen_ = *winner;
  ballot_.clear();
}

std::size_t MapRotation::votes_for(MapId map) const {
  return static_cast<std::size_t>(std::ranges::count(seats_.all(), map, &Seat::vote));
}

}  // namespace fracas
