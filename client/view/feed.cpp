#include "client/view/feed.hpp"

#include "client/view/palette.hpp"

namespace fracas::view {
namespace {

// While the feed is full, a line stays this long before other people's news may replace it.
constexpr double reading_ticks = 1.5 * ticks_per_second;
constexpr int most_repeats = 9999;

Phrase plain(std::string text) { return {std::move(text), palette::muted}; }

Phrase phrase_for(const Frame& frame, const Party& party) {
  const sf::Color colour = legible(colour_of(frame, party));
  if (party.player == PlayerId::none && party.kind != KindId::none) {
    return {spoken(frame.pack[party.kind].name), colour};
  }
  const Standing* standing = party.name.empty() ? frame.standing_of(party.player) : nullptr;
  return {standing ? standing->name : party.name, colour};
}

bool is_obstacle(const Frame& frame, const Party& party) {
  return party.kind != KindId::none && frame.pack[party.kind].role == Role::obstacle;
}

bool is_taken_in_passing(const Frame& frame, const Party& item) {
  return item.kind != KindId::none && frame.pack[item.kind].collected_on_touch;
}

std::string fate_by(Hazard hazard) {
  switch (hazard) {
    case Hazard::spikes:
      return " fell on spikes";
    case Hazard::ceiling:
      return " hit the ceiling";
    case Hazard::abyss:
      return " fell out of sight";
    case Hazard::none:
      break;
  }
  return " was defeated";
}

Sentence defeat_sentence(const Frame& frame, const Outcome& outcome) {
  const Phrase target = phrase_for(frame, outcome.target);
  if (outcome.actor.kind == KindId::none || outcome.actor.entity == outcome.target.entity) {
    if (outcome.target.player == PlayerId::none) return {};
    return {target, plain(fate_by(outcome.hazard))};
  }
  Sentence sentence{phrase_for(frame, outcome.actor), plain(" defeated "), target};
  if (outcome.skill != SkillId::none) {
    sentence.push_back(plain(" with "));
    sentence.push_back(
        {spoken(frame.pack[outcome.skill].name), legible(frame.art[outcome.skill].colour)});
  }
  return sentence;
}

}  // namespace

std::string spoken(std::string_view name) {
  std::string words(name);
  std::ranges::replace_if(words, [](char letter) { return letter == '-' || letter == '_'; }, ' ');
  return words;
}

Sentence sentence_for(const Frame& frame, const Outcome& outcome) {
  switch (outcome.type) {
    case OutcomeType::defeat:
      if (is_obstacle(frame, outcome.target)) return {};
      return defeat_sentence(frame, outcome);
    case OutcomeType::collect:
      if (is_taken_in_passing(frame, outcome.target) && !frame.is_subject(outcome.actor.player))
        return {};
      return {phrase_for(frame, outcome.actor), plain(" picked up "),
              phrase_for(frame, outcome.target)};
    case OutcomeType::join:
    case OutcomeType::leave:
      // Everyone joins as a match starts, which is no news.
      if (outcome.tick < Tick{ticks_per_second}) return {};
      return {phrase_for(frame, outcome.actor),
              plain(outcome.type == OutcomeType::join ? " joined" : " left")};
    default:
      return {};
  }
}

void Feed::update(const Frame& frame) {
  std::erase_if(lines_,
                [&](const Line& line) { return frame.now - line.told_at >= feed_line_ticks; });
  for (const Outcome& outcome : frame.scene.outcomes) {
    Sentence sentence = sentence_for(frame, outcome);
    if (sentence.empty()) continue;
    const bool own =
        frame.is_subject(outcome.actor.player) || frame.is_subject(outcome.target.player);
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
