// Routes over a map, for the way that the pack's players move. The edges between places are
// estimates, worked out when first needed; one that fails in practice becomes dearer.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "shared/pack/pack.hpp"

namespace fracas::bots {

// Positions for the body's origin, from where it is to as near the goal as it can get.
using Route = std::vector<Vec>;

class Navigation {
 public:
  Navigation(const Terrain& terrain, const Kind& body);

  // Only a few new places are surveyed in a tick, so that bots never hold a room up.
  void begin_tick();

  // None if this tick's surveys didn't suffice: ask again later.
  [[nodiscard]] std::optional<Route> route(Vec from, Vec to);

  void discourage(Vec from, Vec to);

 private:
  struct Edge {
    Cell to;
    std::int32_t cost = 0;  // in pixels of walking
  };
  using Edges = std::vector<Edge>;

  Vec stance_in(Cell cell) const;
  Cell cell_of(Vec position) const;
  bool fits(Cell cell) const;
  bool can_stay(Cell cell) const;
  Cell place_under(Vec position) const;
  std::int32_t pixels_between(Cell from, Cell to) const;

  const Edges* links_from(Cell cell);
  Edges neighbours_of(Cell cell) const;
  void add_leaps(Cell from, Edges& edges) const;

  const Terrain* terrain_;
  Box body_;
  std::optional<Walk> walk_;
  std::unordered_map<std::uint64_t, Edges> links_;
  int surveys_left_ = 0;
};

}  // namespace fracas::bots
