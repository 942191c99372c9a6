#include "client/view/feed.hpp"

#include "client/view/palette.hpp"
#include "client/view/reactions.hpp"

namespace fracas::view {
namespace {

// While the feed is full, a line stays this long before other people's news may replace it.
constexpr double reading_ticks = 1.5 * ticks_per_second;
constexpr int most_repeats = 9999;

}  // namespace

std::string spoken(std::string_view name) {
  std::string words(name);
  std::ranges::replace_if(words, [](char letter) { return letter == '-' || letter == '_'; }, ' ');
  return words;
}

Phrase phrase_for(const FrameContext& frame, const Party& party) {
  const sf::Color colour = legible(colour_of(frame, party));
  if (party.player == PlayerId::none && party.kind != KindId::none) {
    return {spoken(frame.pack[party.kind].name), colour};
  }
  const Standing* standing = party.name.empty() ? frame.standing_of(party.player) : nullptr;
  return {standing ? standing->name : party.name, colour};
}

Sentence sentence_for(const FrameContext& frame, const Outcome& outcome) {
  const auto news = reaction_to(outcome.type).news;
  return news ? news(frame, outcome) : Sentence{};
}

void Feed::update(const FrameContext& frame) {
  std::erase_if(lines_,
                [&](const Line& line) { return frame.now - line.told_at >= feed_line_ticks; });
  for (const Outcome& outcome : frame.scene.outcomes) {
    Sentence sentence = sentence_for(frame, outcome);
    if (sentence.empty()) continue;
    const bool own = frame.involves_subject(outcome);
    add({.sentence = std::move(sentence), .own = own, .told_at = frame.now});
  }
}

void Feed::add(Line line) {
  if (const auto same = std::ranges::find(lines_, line.sentence, &Line::sentence);
      same != lines_.end()) {
    same->times = std::min(same->times + 1, most_repeats);
    same->told_at = line.told_at;
    return;
  }
  if (lines_.size() == max_feed_lines) {
    const auto least = std::ranges::min_element(
        lines_, {}, [](const Line& each) { return std::pair(each.own, each.told_at); });
    if (!line.own && (least->own || line.told_at - least->told_at < reading_ticks)) return;
    lines_.erase(least);
  }
  lines_.push_back(std::move(line));
}

}  // namespace fracas::view
