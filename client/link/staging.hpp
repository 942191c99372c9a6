// Makes each frame's scene: the own character and what is foreseen at the predicted beat, the rest
// from the recent past, and each outcome once.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/link/foresight.hpp"
#include "client/link/hindview.hpp"
#include "client/link/pilot.hpp"
#include "client/link/scoreboard.hpp"

namespace fracas {

// Serves one pack.
class Staging {
 public:
  struct Moment {
    double ahead = 0;  // the clocks
    double behind = 0;
    Duration elapsed{};  // since the last frame
  };

  void take(const Snapshot& snapshot, const Lens& lens);
  // For a new connection, whose beats may be others. The scene stays until there is a new one.
  void interrupt();
  // The scene's outcomes have been shown.
  void next_frame();

  // Brings the prediction up to the pilot's closed beat. Gives whether a snapshot corrected it.
  bool foresee(const Snapshot& snapshot, const Lens& lens, const Pilot& pilot);
  void compose(const Snapshot& snapshot, const Lens& lens, const Pilot& pilot, Moment moment);
  void name_outcomes(const Scoreboard& scoreboard);
  // Aim and a roaming view follow the player's hand, without a round trip.
  void show_aim(Angle aim);
  void show_focus(Point focus) { scene_->focus = focus; }

  const std::optional<Scene>& scene() const { return scene_; }
  const std::optional<Foresight>& foresight() const { return foresight_; }
  // The beat at which the last scene drew others.
  double others_at() const { return others_at_; }
  std::uint32_t match_number() const { return match_number_; }

 private:
  // An own attack that was shown as soon as it was made.
  struct Foretold {
    Beat beat;
    SkillId skill = SkillId::none;
  };

  bool was_foretold(const Notice& notice, const Facts& facts);
  void draw_foreseen(const Lens& lens, const Pilot& pilot, Moment moment);
  void release_outcomes();

  std::optional<Scene> scene_;
  std::uint32_t match_number_ = 0;
  Hindview hindview_;
  double others_at_ = 0;
  std::optional<Foresight> foresight_;
  bool has_news_ = false;  // a snapshot that the prediction doesn't start from yet
  Point error_;            // where the character is drawn, from where it is predicted
  Outcomes notices_;
  std::deque<Notice> rumours_;
  std::vector<Foretold> foretold_;
};

}  // namespace fracas
