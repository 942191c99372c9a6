// An A* search for a route, which can be spread over as many ticks as it takes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "server/bots/navigation.hpp"

namespace fracas::bots {

struct RouteRequest {
  Place from;
  Box to;
  bool has_hook = false;
  DoorSet open_doors = 0;
  std::int32_t most_places = 0;  // after which it settles for the nearest that it has found
};

class RouteSearch {
 public:
  RouteSearch(Navigation& navigation, const RouteRequest& request);

  // Each place that it looks at is taken from `budget`. None if that or this tick's surveys
  // didn't suffice: go on later.
  [[nodiscard]] std::optional<Route> advance(Navigation& navigation, std::int32_t& budget);

 private:
  struct Visit {
    NodeId previous{};
    bool is_settled = false;
    std::int64_t cost = -1;  // until it is reached
  };
  // A teleporter that brings a body nearer to the goal.
  struct Shortcut {
    Vec entrance;
    Fixed from_exit;
  };
  using Estimate = std::pair<std::int64_t, NodeId>;

  std::int64_t estimate_from(Vec stance) const;
  void reach_on_from(NodeId id, const Navigation& navigation);
  Route route_to(NodeId end, const Navigation& navigation) const;

  RouteRequest request_;
  NodeId start_;
  NodeId goal_;
  NodeId nearest_;
  Vec goal_stance_;
  std::vector<Shortcut> shortcuts_;
  std::vector<Visit> visits_;  // by node
  std::priority_queue<Estimate, std::vector<Estimate>, std::greater<>> open_;
};

}  // namespace fracas::bots
