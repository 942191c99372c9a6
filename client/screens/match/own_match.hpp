// What the player has done in one match, gathered from the scenes as they go by.
#pragma once

#include <optional>
#include <string>

#include "client/replay/highlights.hpp"
#include "client/scene/scene.hpp"

namespace fracas::screens {

class OwnMatch {
 public:
  struct Summary {
    Ticks played{};
    int longest_streak = 0;   // of defeats
    std::string best_moment;  // such as "3 rivals in a row"
  };

  // The pack must outlive it.
  explicit OwnMatch(const Pack& pack) : finder_(pack) {}

  // Each scene, once. `team` is the player's.
  void follow(const Scene& scene, Team team);
  // None for somebody who has only watched, or came after the verdict.
  [[nodiscard]] std::optional<Summary> summary() const;

 private:
  HighlightFinder finder_;
  PlayerId player_ = PlayerId::none;
  std::optional<double> seen_at_;  // while they play
  double played_ = 0;
  double life_ = 0;
  double longest_life_ = 0;
};

}  // namespace fracas::screens
