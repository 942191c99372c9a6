// What most of the simulated cases start from.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/netsim/checks.hpp"
#include "tests/netsim/measurements.hpp"
#include "tests/netsim/packs.hpp"

namespace fracas::netsim {

// Adds a peer and runs until it plays, or has been refused.
inline Peer& join(Simulation& simulation, LinkSettings settings = {}, Weather weather = {}) {
  Peer& peer = simulation.add_peer(std::move(settings), weather);
  EXPECT_TRUE(simulation.run_until_joined());
  return peer;
}

inline std::string fault_in(const Result<>& result) { return result ? "" : result.error().message; }

inline const EntityState* drawn(const Peer& viewer, const Peer& subject) {
  const std::vector<EntityState>& entities = viewer.link().scene()->entities;
  const auto found = std::ranges::find(entities, subject.link().own()->character, &EntityState::id);
  return found == entities.end() ? nullptr : &*found;
}

inline Point drawn_at(const Peer& viewer, const Peer& subject) {
  return point_of(drawn(viewer, subject)->position);
}

inline std::vector<std::string> heard_by(const Peer& peer) {
  std::vector<std::string> texts;
  for (const ChatLine& line : peer.link().chat_lines()) texts.push_back(line.text);
  return texts;
}

inline SkillId skill_named(const SharedPack& pack, std::string_view name) {
  return *find_named<SkillId>(pack->skills, name);
}

}  // namespace fracas::netsim
