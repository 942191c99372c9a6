#include "client/screens/match/own_match.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/base/clock_text.hpp"
#include "shared/record/translate.hpp"

namespace fracas::screens {
namespace {

Ticks whole_ticks(double ticks) {
  return Ticks{static_cast<std::int32_t>(std::min<double>(ticks, longest_match.count()))};
}

}  // namespace

void OwnMatch::follow(const Scene& scene, Team team) {
  const bool plays = scene.own && scene.match.verdict == Verdict::undecided;
  const auto before = std::exchange(seen_at_, plays ? std::optional{scene.tick} : std::nullopt);
  if (plays) {
    player_ = scene.own->id;
    const double passed = std::max(0.0, scene.tick - before.value_or(scene.tick));
    const bool is_alive =
        std::ranges::count(scene.entities, scene.own->character, &EntityState::id) > 0;
    played_ += passed;
    life_ = is_alive ? life_ + passed : 0;
    longest_life_ = std::max(longest_life_, life_);
  }
  if (player_ == PlayerId::none) return;
  for (const Outcome& outcome : scene.outcomes) {
    const bool is_own = outcome.actor.player == player_ || outcome.target.player == player_;
    if (outcome.type != OutcomeType::end && (outcome.type != OutcomeType::defeat || !is_own))
      continue;
    logfile::Entry entry{.tick = outcome.tick};
    entry.view.scores.push_back({.id = player_, .team = team});
    to_reports({outcome}, adding_to(entry.texts), entry.reports);
    finder_.take(entry);
  }
}

std::optional<OwnMatch::Summary> OwnMatch::summary() const {
  if (player_ == PlayerId::none) return std::nullopt;
  std::vector<Highlight> own = HighlightFinder{finder_}.finish();
  std::erase_if(own, [&](const Highlight& highlight) {
    return highlight.player != player_ || highlight.type == Highlight::Type::finish;
  });
  Summary summary{.played = whole_ticks(played_),
                  .best_moment = "Lasted " + clock_text(whole_ticks(longest_life_))};
  for (const Highlight& highlight : own)
    summary.longest_streak =
        std::max(summary.longest_streak, highlight.rivals + highlight.monsters);
  if (const Highlight* best = best_of(own)) {
    summary.best_moment = best->type == Highlight::Type::winning_blow
                              ? "The winning blow"
                              : fmt::format("{} defeats in a row", best->rivals + best->monsters);
  }
  return summary;
}

}  // namespace fracas::screens
