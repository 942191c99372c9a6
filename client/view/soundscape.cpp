#include "client/view/soundscape.hpp"

#include "client/view/reactions.hpp"

namespace fracas::view {
namespace {

constexpr float faintest_cue = 0.03F;

Noise noise_of(const FrameContext& frame, const Footfall& footfall) {
  if (footfall.type == Footfall::Type::stride || footfall.player == PlayerId::none) return {};
  const CommonSounds& sounds = frame.art.sounds;
  return {footfall.type == Footfall::Type::landing ? sounds.land : sounds.jump, footfall.at,
          frame.is_subject(footfall.player) ? 0.7F : 0.2F};
}

Cue cue_of(const FrameContext& frame, const Noise& noise, Random& random) {
  Cue cue{.sample = *noise.sample, .loudness = noise.loudness};
  if (!noise.at) return cue;
  const Viewport& viewport = frame.viewport;
  const Point ear = frame.hero ? frame.hero->at : viewport.centre();
  const double screens = length_of(*noise.at - ear) / std::max(viewport.size.x, viewport.size.y);
  cue.loudness *= 1 - ramp(screens, 0.15, 1.1);
  cue.pan =
      2 * ramp(noise.at->x - viewport.centre().x, -viewport.size.x * 0.7, viewport.size.x * 0.7) -
      1;
  // A sound that repeats exactly tires the ear, so each differs in pitch, by up to a semitone, and
  // in colour. Far ones are duller still.
  const auto chance = [&] { return static_cast<float>(random.below(1000)) / 1000; };
  cue.pitch = std::exp2((2 * chance() - 1) / 12);
  cue.muffling = std::lerp(0.6F * chance(), 1.F, ramp(screens, 0.15, 1.1));
  return cue;
}

}  // namespace

std::vector<Cue> cues_for(const FrameContext& frame, Random& random) {
  std::vector<Cue> cues;
  const auto hear = [&](const Noise& noise) {
    if (!noise.sample) return;
    const Cue cue = cue_of(frame, noise, random);
    if (cue.loudness < faintest_cue) return;
    const auto same = std::ranges::find(cues, cue.sample, &Cue::sample);
    if (same == cues.end()) {
      cues.push_back(cue);
    } else if (cue.loudness > same->loudness) {
      *same = cue;
    }
  };
  for (const Outcome& outcome : frame.scene.outcomes) {
    if (const auto sound = reaction_to(outcome.type).sound) hear(sound(frame, outcome));
  }
  for (const Footfall& footfall : frame.animator.footfalls()) hear(noise_of(frame, footfall));
  std::ranges::sort(cues, std::greater{}, &Cue::loudness);
  cues.resize(std::min(cues.size(), max_cues_per_frame));
  return cues;
}

bool is_good_news(const Outcome& end, PlayerId player, Team team) {
  if (end.verdict == Verdict::lost) return false;
  if (player == PlayerId::none || end.verdict == Verdict::drawn) return true;
  if (end.team != Team::none) return end.team == team;
  return end.actor.player == PlayerId::none || end.actor.player == player;
}

}  // namespace fracas::view
