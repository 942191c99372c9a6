#include "client/view/feed.hpp"

#include "client/view/palette.hpp"
#include "client/view/reactions.hpp"

namespace fracas::view {
namespace {

// While the feed is full, a line stays this long before other people's news may replace it.
constexpr double reading_ticks = 1.5 * ticks_per_second;
constexpr int most_repeats = 9999;

bool is_bot(const FrameContext& frame, PlayerId player) {
  const Standing* standing = frame.standing_of(player);
  return standing && standing->controller == Controller::bot;
}

bool is_person(const FrameContext& frame, const Party& party) {
  return party.player != PlayerId::none && !is_bot(frame, party.player);
}

bool defeat_matters(const FrameContext& frame, const Outcome& defeat) {
  const Rules& rules = frame.pack.rules;
  if (defeat.target.player == PlayerId::none) {
    const KindId kind = defeat.target.kind;
    const bool is_boss = kind != KindId::none && !frame.art[kind].title.empty();
    // A horde falls too fast to read of, and beside rivals a monster is a trifle.
    return is_boss ||
           (frame.involves_subject(defeat) && rules.goal != Goal::survive && !rules.players_fight);
  }
  if (frame.involves_subject(defeat) || frame.subject == PlayerId::none) return true;
  // Who is out for long changes the match for all. Else it is news only among a few friends.
  return rules.respawn != Respawn::after_delay ||
         (frame.crowding == 0 &&
          (is_person(frame, defeat.actor) || is_person(frame, defeat.target)));
}

// Fruit and points show where they are taken.
bool pickup_matters(const FrameContext& frame, const Outcome& pickup) {
  if (!frame.involves_subject(pickup) || pickup.target.kind == KindId::none) return false;
  const Kind& item = frame.pack[pickup.target.kind];
  return item.grants != SkillId::none || item.effect ||
         (!item.collected_on_touch && item.heals == 0);
}

bool matters(const FrameContext& frame, const Outcome& outcome) {
  switch (outcome.type) {
    case OutcomeType::defeat:
      return defeat_matters(frame, outcome);
    case OutcomeType::collect:
      return pickup_matters(frame, outcome);
    case OutcomeType::join:
    case OutcomeType::leave:
      return is_person(frame, outcome.actor);
    default:
      return true;
  }
}

}  // namespace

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
    if (!matters(frame, outcome)) continue;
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
