// Makes each frame's scene: the own character and what is predicted at the predicted room tick, the
// rest from the recent past, and each outcome once.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/link/command_builder.hpp"
#include "client/link/interpolation_buffer.hpp"
#include "client/link/predicted_uses.hpp"
#include "client/link/prediction.hpp"
#include "client/link/scoreboard.hpp"

namespace fracas {

// Serves one pack.
class SceneBuilder {
 public:
  struct Clocks {
    double ahead = 0;
    double behind = 0;
    Duration elapsed{};  // since the last frame
  };

  void take(const Snapshot& snapshot, const Pack& pack);
  // For a new connection, whose room ticks may be others. The scene stays until there is a new one.
  void interrupt();
  // The scene's outcomes have been shown.
  void next_frame();

  // Brings the prediction up to the command builder's closed room tick. Gives whether a snapshot
  // corrected it.
  bool reconcile(const Snapshot& snapshot, const Pack& pack, const CommandBuilder& commands);
  void compose(const Snapshot& snapshot, const Pack& pack, const CommandBuilder& commands,
               Clocks clocks);
  void name_outcomes(const Scoreboard& scoreboard);
  // Aim and a roaming view follow the player's hand, without a round trip.
  void show_aim(Angle aim);
  void show_focus(Point focus) { scene_->focus = focus; }
  void show_bubbles(std::vector<Bubble> bubbles) { scene_->bubbles = std::move(bubbles); }

  const std::optional<Scene>& scene() const { return scene_; }
  const std::optional<Prediction>& prediction() const { return prediction_; }
  // The room tick at which the last scene drew others.
  double others_at() const { return others_at_; }
  std::uint32_t match_number() const { return match_number_; }

 private:
  bool was_predicted(const TimedOutcome& timed, const MatchState& match_state);
  void draw_predicted(const Pack& pack, const CommandBuilder& commands, Clocks clocks);
  void release_outcomes();

  std::optional<Scene> scene_;
  std::uint32_t match_number_ = 0;
  InterpolationBuffer interpolation_;
  double others_at_ = 0;
  std::optional<Prediction> prediction_;
  bool has_news_ = false;  // a snapshot that the prediction doesn't start from yet
  Point error_;            // where the character is drawn, from where it is predicted
  Outcomes reliable_;
  std::deque<TimedOutcome> unreliable_;
  PredictedUses predicted_uses_;
};

}  // namespace fracas
