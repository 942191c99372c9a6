#include "client/replay/highlights.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/base/plural.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

constexpr Ticks run_up = std::chrono::seconds{4};
constexpr Ticks aftermath = std::chrono::seconds{2};

// In monsters. A winning blow on one rival ranks between streaks of two and of three.
constexpr std::int64_t worth_of_winning = 4;

std::int64_t worth_of(const Highlight& highlight) {
  return worth_of_rival * highlight.rivals + highlight.monsters +
         (highlight.type == Highlight::Type::winning_blow ? worth_of_winning : 0);
}

bool is_among_winners(PlayerId player, const logfile::OutcomeRow& end, const logfile::View& view) {
  if (end.verdict != Verdict::won) return false;
  if (end.team == Team::none) {
    return end.actor.player == PlayerId::none || end.actor.player == player;
  }
  const logfile::PlayerRow* row = logfile::find_row(view.scores, player);
  return row && row->team == end.team;
}

}  // namespace

std::string describe(const Highlight& highlight) {
  if (highlight.type == Highlight::Type::finish) return "The finish";
  if (highlight.type == Highlight::Type::winning_blow) {
    return highlight.name + " lands the winning blow";
  }
  std::string fallen = highlight.rivals > 0 ? counted(highlight.rivals, "rival") : "";
  if (highlight.monsters > 0) {
    fallen += (fallen.empty() ? "" : " and ") + counted(highlight.monsters, "monster");
  }
  return fmt::format("{} defeats {}", highlight.name, fallen);
}

TickRange clip_of(const Highlight& highlight, TickRange log) {
  return {std::max(highlight.ticks.first - run_up, log.first),
          std::min(highlight.ticks.last + aftermath, log.last)};
}

const Highlight* best_of(std::span<const Highlight> highlights, PlayerId player) {
  const auto best = std::ranges::max_element(highlights, {}, [&](const Highlight& highlight) {
    return std::pair{highlight.player == player && worth_of(highlight) > 0, worth_of(highlight)};
  });
  return best == highlights.end() ? nullptr : &*best;
}

void HighlightFinder::take(const logfile::Entry& entry) {
  for (auto streak = open_.begin(); streak != open_.end();) {
    const TickRange ticks = streak->second.ticks;
    const bool is_over = entry.tick > streak_deadline(ticks.first, ticks.last);
    streak = is_over ? close(streak) : std::next(streak);
  }
  for (const logfile::OutcomeRow& report : entry.reports) {
    if (report.type == OutcomeType::defeat) take_defeat(entry, report);
    if (report.type == OutcomeType::end) take_end(entry, report);
  }
  // Last, as those who fall still land their blows of the same tick.
  for (const logfile::OutcomeRow& report : entry.reports) {
    if (report.type != OutcomeType::defeat) continue;
    if (const auto streak = open_.find(report.target.player); streak != open_.end()) close(streak);
  }
}

std::vector<Highlight> HighlightFinder::finish() && {
  while (!open_.empty()) close(open_.begin());
  std::ranges::stable_sort(found_, {}, [](const Highlight& found) { return found.ticks.first; });
  return std::move(found_);
}

void HighlightFinder::take_defeat(const logfile::Entry& entry, const logfile::OutcomeRow& defeat) {
  const PlayerId victor = defeat.actor.player;
  const bool counts = victor != PlayerId::none && victor != defeat.target.player &&
                      size_of(pack_).has(defeat.target.kind) &&
                      pack_[defeat.target.kind].role != Role::obstacle;
  if (!counts || open_.size() > max_players) return;
  const auto [place, is_new] = open_.try_emplace(victor);
  Highlight& streak = place->second;
  if (is_new) {
    streak = {.ticks = {.first = entry.tick},
              .player = victor,
              .name = entry.texts[defeat.actor.name].substr(0, max_name_bytes)};
  }
  streak.ticks.last = entry.tick;
  ++(defeat.target.player == PlayerId::none ? streak.monsters : streak.rivals);
}

void HighlightFinder::take_end(const logfile::Entry& entry, const logfile::OutcomeRow& end) {
  if (std::exchange(has_ended_, true)) return;
  for (auto& [player, streak] : open_) {
    if (streak.ticks.last != entry.tick || !is_among_winners(player, end, entry.view)) continue;
    streak.type = Highlight::Type::winning_blow;
    found_.push_back(std::move(streak));
    open_.erase(PlayerId{player});
    return;
  }
  found_.push_back({.type = Highlight::Type::finish,
                    .ticks = {entry.tick, entry.tick},
                    .player = end.actor.player,
                    .name = entry.texts[end.actor.name].substr(0, max_name_bytes)});
}

HighlightFinder::Streaks::iterator HighlightFinder::close(Streaks::iterator streak) {
  if (worth_of(streak->second) >= least_streak_worth && found_.size() < max_highlights) {
    found_.push_back(std::move(streak->second));
  }
  return open_.erase(streak);
}

}  // namespace fracas
