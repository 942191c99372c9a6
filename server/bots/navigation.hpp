// The graph of a map's places, which all its bots share. Its edges are estimates, surveyed when
// first needed; one that fails in practice becomes dearer.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "server/bots/survey.hpp"

namespace fracas::bots {

enum class NodeId : std::uint32_t {};

class Navigation {
 public:
  struct Edge {
    NodeId to;
    std::int32_t cost = 0;
    DoorSet doors = 0;
  };
  struct Node {
    Place place;
    Vec stance;
    bool is_surveyed = false;
    std::vector<Edge> edges;
  };

  Navigation(const Pack& pack, MapId map) : survey_(pack, map) {}

  // Only a few new places are surveyed in a tick, so that bots never hold a room up.
  void begin_tick();

  const Survey& survey() const { return survey_; }
  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](NodeId id) const { return nodes_[index_of(id)]; }
  NodeId node_for(Place place);

  // Gives a node its edges. False if this tick's surveys are used up.
  [[nodiscard]] bool explore(NodeId id);

  void discourage(const Waypoint& from, const Waypoint& to);

 private:
  Survey survey_;
  std::vector<Node> nodes_;
  std::map<Place, NodeId> ids_;
  int surveys_left_ = 0;
};

}  // namespace fracas::bots
