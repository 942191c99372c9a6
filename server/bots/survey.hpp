// The places of a map where a player's body can be, and estimates of how it gets from one to the
// next: on foot, by a leap, by the hook, or by a jump pad, a teleporter or a moving platform.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/bots/route.hpp"
#include "shared/geometry/spatial_grid.hpp"

namespace fracas::bots {

struct Place {
  Cell cell;
  Footing footing = Footing::ground;

  auto operator<=>(const Place&) const = default;
};

struct Link {
  Place to;
  std::int32_t cost = 0;  // in pixels of walking
  DoorSet doors = 0;      // that must be open
};

class Survey {
 public:
  Survey(const Pack& pack, MapId map);

  const Map& map() const { return *map_; }
  // Without them, a place is surveyed in no time.
  bool has_leaps() const { return walk_ != nullptr; }
  Vec stance_in(Cell cell) const;
  Cell cell_of(Vec position) const;
  // Where a body at a point stands or would come down; in the air if that would be its end.
  Place place_under(Vec position) const;
  Place place_of(const Entity& body) const;
  std::vector<Link> links_from(Place place) const;
  Waypoint waypoint_for(Place place, Place previous, Place next) const;

 private:
  // What a body meets in a cell.
  struct Surroundings {
    bool fits = false;
    const Zone* device = nullptr;
    DoorSet doors = 0;
    DoorSet opens = 0;
  };
  // One end of a moving platform's track.
  struct Dock {
    Cell cell;
    Vec stance;
    Cell other_end;
    Vec way;  // to the other end
    Fixed half_width;
    Ticks round_trip;
  };
  // Where a cast of the hook catches, and the cell in which the body then hangs.
  struct Catch {
    Vec hold;
    Cell cell;
  };

  void add_docks(const Placement& placement);
  Surroundings surroundings_of(Cell cell) const;
  std::optional<Place> place_in(Cell cell, const Surroundings& surroundings) const;
  const Dock* dock_in(Cell cell) const;
  std::int32_t pixels_between(Cell from, Cell to) const;
  std::int32_t pixels_walked_in(Ticks time) const;
  std::vector<Catch> catches_from(Place place) const;
  void add_steps(Cell from, std::vector<Link>& links) const;
  void add_leaps(Place from, Vec launch, std::vector<Link>& links) const;

  const Pack* pack_;
  const Map* map_;
  const Kind* kind_;
  const Walk* walk_;  // null if players don't
  Box body_;
  World empty_world_;  // all its doors are closed
  SpatialGrid zones_{17};
  std::vector<Dock> docks_;  // in order of cell
};

}  // namespace fracas::bots
