#include "client/view/streak_cue.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "client/scene/streak.hpp"

namespace fracas::view {
namespace {

// One for each further rival. These keep the cue in the key of the music.
constexpr std::array streak_semitones{0.F, 2.F, 5.F, 7.F};

std::int64_t streak_worth_of(const Pack& pack, const Party& fallen) {
  if (fallen.kind == KindId::none || pack[fallen.kind].role == Role::obstacle) return 0;
  return fallen.player == PlayerId::none ? 1 : worth_of_rival;
}

}  // namespace

std::optional<float> StreakCue::update(const FrameContext& frame) {
  if (std::exchange(player_, frame.subject) != frame.subject) worth_ = 0;
  std::optional<float> pitch;
  bool has_fallen = false;
  for (const Outcome& defeat : frame.scene.outcomes) {
    if (defeat.type != OutcomeType::defeat) continue;
    if (frame.is_subject(defeat.target.player)) {
      has_fallen = true;
      continue;
    }
    const std::int64_t gain = streak_worth_of(frame.pack, defeat.target);
    if (gain == 0 || !frame.is_subject(defeat.actor.player)) continue;
    if (worth_ == 0 || defeat.tick > streak_deadline(first_, last_)) {
      first_ = defeat.tick;
      worth_ = 0;
    }
    last_ = defeat.tick;
    const std::int64_t rivals_before = worth_ / worth_of_rival;
    worth_ += gain;
    if (worth_ < least_streak_worth || worth_ / worth_of_rival == rivals_before) continue;
    const auto step = static_cast<std::size_t>((worth_ - least_streak_worth) / worth_of_rival);
    pitch = std::exp2(streak_semitones.at(std::min(step, streak_semitones.size() - 1)) / 12);
  }
  if (has_fallen) worth_ = 0;
  return pitch;
}

}  // namespace fracas::view
