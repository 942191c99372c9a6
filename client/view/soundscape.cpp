#include "client/view/soundscape.hpp"

namespace fracas::view {
namespace {

constexpr float faintest_cue = 0.03F;

// A sound that may come from somewhere in the world.
struct Noise {
  Sample sample;
  std::optional<Point> at;
  float loudness = 1;
};

// What involves the listener stands out from the crowd.
float prominence(bool involved) { return involved ? 1 : 0.5F; }

Noise noise_of(const Frame& frame, const Outcome& outcome) {
  const CommonSounds& sounds = frame.art.sounds;
  const Point at = point_of(outcome.at);
  const float loudness =
      prominence(frame.is_subject(outcome.actor.player) || frame.is_subject(outcome.target.player));
  const bool has_skill = outcome.skill != SkillId::none;
  switch (outcome.type) {
    case OutcomeType::spawn:
      return {outcome.actor.player == PlayerId::none ? Sample{} : sounds.spawn, at, loudness};
    case OutcomeType::hit:
      return {sounds.hit, at, loudness};
    case OutcomeType::defeat:
      return {sounds.defeat, at, loudness};
    case OutcomeType::collect:
      return {sounds.collect, at, loudness};
    case OutcomeType::use:
      return {has_skill ? frame.art[outcome.skill].sound : Sample{}, at, loudness * 0.8F};
    case OutcomeType::impact: {
      const Shot* shot = has_skill ? std::get_if<Shot>(&frame.pack[outcome.skill].effect) : nullptr;
      return {shot && shot->blast > Fixed{} ? sounds.blast : Sample{}, at};
    }
    case OutcomeType::wave:
      return {sounds.wave, std::nullopt, 0.8F};
    case OutcomeType::end: {
      const PlayerId own = frame.scene.own ? frame.subject : PlayerId::none;
      const Standing* standing = frame.standing_of(own);
      const Team team = standing ? standing->team : Team::none;
      return {is_good_news(outcome, own, team) ? sounds.win : sounds.lose};
    }
    default:
      return {};
  }
}

Noise noise_of(const Frame& frame, const Footfall& footfall) {
  if (footfall.type == Footfall::Type::stride || footfall.player == PlayerId::none) return {};
  const CommonSounds& sounds = frame.art.sounds;
  return {footfall.type == Footfall::Type::landing ? sounds.land : sounds.jump, footfall.at,
          frame.is_subject(footfall.player) ? 0.7F : 0.2F};
}

Cue cue_of(const Frame& frame, const Noise& noise, Random& random) {
  Cue cue{.sample = *noise.sample, .loudness = noise.loudness};
  if (!noise.at) return cue;
  const Lens& lens = frame.lens;
  const Point ear = frame.hero ? frame.hero->at : lens.centre();
  const double screens = length_of(*noise.at - ear) / std::max(lens.size.x, lens.size.y);
  cue.loudness *= 1 - ramp(screens, 0.15, 1.1);
  cue.pan = 2 * ramp(noise.at->x - lens.centre().x, -lens.size.x * 0.7, lens.size.x * 0.7) - 1;
  // A sound that repeats exactly tires the ear.
  cue.pitch = 0.95F + static_cast<float>(random.below(100)) / 1000;
  return cue;
}

}  // namespace

std::vector<Cue> cues_for(const Frame& frame, Random& random) {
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
  for (const Outcome& outcome : frame.scene.outcomes) hear(noise_of(frame, outcome));
  for (const Footfall& footfall : frame.cast.footfalls()) hear(noise_of(frame, footfall));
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
