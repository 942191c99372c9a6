#include "server/bots/route_search.hpp"

#include <algorithm>

namespace fracas::bots {
namespace {

constexpr std::size_t most_shortcuts = 4;

}  // namespace

RouteSearch::RouteSearch(Navigation& navigation, const RouteRequest& request)
    : request_(request),
      start_(navigation.node_for(request.from)),
      goal_(navigation.node_for(navigation.survey().place_under(request.to.centre()))),
      nearest_(start_),
      goal_stance_(navigation[goal_].stance),
      visits_(navigation.size()) {
  for (const Zone& zone : navigation.survey().map().zones) {
    if (!zone.leads_to) continue;
    const Fixed from_exit = length_of(goal_stance_ - *zone.leads_to);
    if (from_exit * 2 < length_of(goal_stance_ - zone.box.centre())) {
      shortcuts_.push_back({zone.box.centre(), from_exit});
    }
  }
  std::ranges::stable_sort(shortcuts_, {}, &Shortcut::from_exit);
  shortcuts_.resize(std::min(shortcuts_.size(), most_shortcuts));
  visits_[index_of(start_)] = {.previous = start_, .cost = 0};
  open_.emplace(0, start_);
}

std::int64_t RouteSearch::estimate_from(Vec stance) const {
  Fixed least = length_of(goal_stance_ - stance);
  for (const Shortcut& shortcut : shortcuts_) {
    least = std::min(least, length_of(shortcut.entrance - stance) + shortcut.from_exit);
  }
  return least.units / units_per_pixel;
}

void RouteSearch::reach_on_from(NodeId id, const Navigation& navigation) {
  visits_.resize(navigation.size());
  const std::int64_t cost = visits_[index_of(id)].cost;
  for (const Navigation::Edge& edge : navigation[id].edges) {
    Visit& known = visits_[index_of(edge.to)];
    if (known.is_settled || (known.cost >= 0 && known.cost <= cost + edge.cost)) continue;
    const Navigation::Node& next = navigation[edge.to];
    if ((edge.doors & ~request_.open_doors) != 0) continue;
    if (next.place.footing == Footing::rope && !request_.has_hook) continue;
    known = {.previous = id, .cost = cost + edge.cost};
    open_.emplace(known.cost + estimate_from(next.stance), edge.to);
  }
}

Route RouteSearch::route_to(NodeId end, const Navigation& navigation) const {
  Route route;
  for (NodeId id = end, next = end;;) {
    const NodeId previous = visits_[index_of(id)].previous;
    route.push_back(navigation.survey().waypoint_for(
        navigation[id].place, navigation[previous].place, navigation[next].place));
    if (id == start_) break;
    next = std::exchange(id, previous);
  }
  std::ranges::reverse(route);
  return route;
}

std::optional<Route> RouteSearch::advance(Navigation& navigation, std::int32_t& budget) {
  const auto distance_from = [&](NodeId id) {
    return squared(goal_stance_ - navigation[id].stance);
  };
  while (!open_.empty() && request_.most_places > 0) {
    const NodeId id = open_.top().second;
    if (visits_[index_of(id)].is_settled) {
      open_.pop();
      continue;
    }
    const bool stands = navigation[id].place.footing == Footing::ground;
    if (id == goal_ || (stands && contains(request_.to, navigation[id].stance))) {
      return route_to(id, navigation);
    }
    if (budget <= 0 || !navigation.explore(id)) return std::nullopt;
    --budget;
    --request_.most_places;
    open_.pop();
    visits_[index_of(id)].is_settled = true;
    if (stands && distance_from(id) < distance_from(nearest_)) nearest_ = id;
    reach_on_from(id, navigation);
  }
  return route_to(nearest_, navigation);
}

}  // namespace fracas::bots
