// Finds the entities near a place, among all or among those of one role.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "shared/geometry/spatial_grid.hpp"
#include "shared/pack/kind.hpp"

namespace fracas {

// A role's own grid is made when it is first asked for. With it, the things in a heap don't all
// look at one another in search of a player. Either grid gives them in the same order.
class BroadPhase {
 public:
  void clear(std::size_t expected) {
    items_.clear();
    items_.reserve(expected);
    roles_.clear();
    roles_.reserve(expected);
    is_built_ = {};
  }
  void add(SpatialGrid::Item item, Role role) {
    items_.push_back(item);
    roles_.push_back(role);
  }

  // With no role, of all.
  const SpatialGrid& grid_of(std::optional<Role> role) const {
    const std::size_t slot = role ? index_of(*role) : role_count;
    if (!std::exchange(is_built_.at(slot), true)) build(grids_.at(slot), role);
    return grids_.at(slot);
  }

 private:
  static constexpr std::size_t role_count = index_of(Role::prop) + 1;

  void build(SpatialGrid& grid, std::optional<Role> role) const {
    std::vector<SpatialGrid::Item> chosen;
    for (std::size_t place = 0; role && place < items_.size(); ++place) {
      if (roles_[place] == role) chosen.push_back(items_[place]);
    }
    grid.rebuild(role ? chosen : items_);
  }

  std::vector<SpatialGrid::Item> items_;
  std::vector<Role> roles_;
  // One for each role, and then one for all.
  mutable std::array<SpatialGrid, role_count + 1> grids_;
  mutable std::array<bool, role_count + 1> is_built_{};
};

}  // namespace fracas
