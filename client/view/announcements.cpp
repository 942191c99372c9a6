#include "client/view/announcements.hpp"

#include "client/view/palette.hpp"
#include "client/view/wording.hpp"

namespace fracas::view {
namespace {

constexpr std::size_t most_phrases = 16;
constexpr float most_ems_of_text = 30;

std::optional<Phrase> filling(const FrameContext& frame, std::string_view blank,
                              const Outcome& outcome) {
  if (blank == "{player}") return phrase_for(frame, outcome.actor);
  if (blank == "{team}")
    return Phrase{std::string{team_name(frame.pack, outcome.team)},
                  legible(team_colour(outcome.team))};
  if (blank == "{amount}") return Phrase{std::to_string(outcome.amount), palette::paper};
  if (blank == "{time}") return Phrase{stopwatch_text(outcome.amount), palette::paper};
  return std::nullopt;
}

}  // namespace

const BannerArt* banner_of(const FrameContext& frame, const Outcome& outcome) {
  const bool is_told =
      outcome.type == OutcomeType::announce ||
      (outcome.type == OutcomeType::tell && frame.is_subject(outcome.actor.player));
  const std::size_t index = index_of(outcome.banner);
  return is_told && index < frame.art.banners.size() ? &frame.art.banners[index] : nullptr;
}

Sentence announcement(const FrameContext& frame, const BannerArt& banner, const Outcome& outcome) {
  Sentence sentence;
  for (std::string_view rest = banner.text; !rest.empty() && sentence.size() < most_phrases;) {
    std::string_view part = rest.substr(0, rest.find('}') + 1);
    std::optional<Phrase> phrase = filling(frame, part, outcome);
    if (!phrase) {
      part = rest.substr(0, rest.find('{', 1));
      phrase = {std::string{part}, banner.minor ? palette::muted : palette::gold, most_ems_of_text};
    }
    sentence.push_back(std::move(*phrase));
    rest.remove_prefix(part.size());
  }
  return sentence;
}

}  // namespace fracas::view
