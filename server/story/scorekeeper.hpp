// Keeps each player's performance while a match is played, by the same rules as `stats`.
#pragma once

#include <filesystem>

#include "server/story/use_tracker.hpp"

namespace fracas::replay {

class Scorekeeper {
 public:
  // The pack must outlive it.
  Scorekeeper(const Pack& pack, const World& world, Performances so_far = {});

  // After each step.
  void take(const Outcomes& outcomes, const World& world);
  [[nodiscard]] Performance of(PlayerId player) const;

 private:
  UseTracker uses_;
  Performances performances_;
};

// For a match that goes on from that tick of its log. What can't be read counts for nothing.
[[nodiscard]] Performances performances_in(const std::filesystem::path& log, Tick until);

}  // namespace fracas::replay
