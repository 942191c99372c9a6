#include "server/bots/navigation.hpp"

#include <algorithm>
#include <utility>

namespace fracas::bots {
namespace {

constexpr int surveys_per_tick = 24;
constexpr std::int32_t failure_cost = 300;
constexpr std::int32_t dearest_edge = 200'000;

}  // namespace

void Navigation::begin_tick() { surveys_left_ = surveys_per_tick; }

NodeId Navigation::node_for(Place place) {
  const auto [known, is_new] = ids_.try_emplace(place, static_cast<NodeId>(nodes_.size()));
  if (is_new) nodes_.push_back({place, survey_.stance_in(place.cell)});
  return known->second;
}

bool Navigation::explore(NodeId id) {
  if ((*this)[id].is_surveyed) return true;
  if (survey_.has_leaps()) {
    if (surveys_left_ == 0) return false;
    --surveys_left_;
  }
  const std::vector<Link> links = survey_.links_from((*this)[id].place);
  std::vector<Edge> edges;
  edges.reserve(links.size());
  for (const Link& link : links) edges.push_back({node_for(link.to), link.cost, link.doors});
  nodes_[index_of(id)].edges = std::move(edges);
  nodes_[index_of(id)].is_surveyed = true;
  return true;
}

// What failed would fail a cell further on too.
void Navigation::discourage(const Waypoint& from, const Waypoint& to) {
  const Footing footing = from.footing == Footing::none ? Footing::ground : from.footing;
  const auto known = ids_.find({survey_.cell_of(from.at), footing});
  if (known == ids_.end()) return;
  const Fixed cell = survey_.map().terrain.cell_size().x;
  const Fixed spread = std::min(cell * 2, length_of(to.at - from.at) / 2);
  for (Edge& edge : nodes_[index_of(known->second)].edges) {
    if (length_of((*this)[edge.to].stance - to.at) <= spread) {
      edge.cost = std::min(edge.cost + failure_cost, dearest_edge);
    }
  }
}

}  // namespace fracas::bots
