#include "client/screens/match/own_result.hpp"

#include <algorithm>
#include <vector>

#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/standings.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/menu/statistics_page.hpp"
#include "proto/pack.pb.h"
#include "shared/base/diagnostics.hpp"
#include "shared/sim/ending.hpp"

namespace fracas::screens {
namespace {

// Scores compare only under the pack's own limits, and not where they stand for placings.
bool counts_as_best(const Link& link) {
  return !link.is_taken_over() && link.scene()->match.options == MatchOptions{} &&
         !are_timed(link.standings());
}

std::string rank_for(const Pack& pack, int score) {
  std::string title;
  for (const proto::Rank& rank : pack.message->rules().ranks()) {
    if (score >= rank.score()) title = rank.title();
  }
  return title;
}

}  // namespace

void OwnResult::follow(const Link& link) {
  if (link.room_phase() < Phase::playing) return;
  const Standing* own = find_standing(link.standings(), link.player());
  match_.follow(*link.scene(), own ? own->team : Team::none);
}

void OwnResult::take(const Link& link, const Marksmanship& marksmanship) {
  if (std::exchange(marksmanship_, marksmanship)) return;
  diagnostic(Severity::debug, {}, "{} of {} attacks have hit", marksmanship.hits,
             marksmanship.uses);
  add_to_statistics(link, {.attacks = marksmanship.uses, .hits = marksmanship.hits});
}

void OwnResult::record(const Link& link) {
  const Scene& scene = *link.scene();
  const Standing* own = find_standing(link.standings(), link.player());
  summary_ = match_.summary();
  if (!scene.own || !own || !summary_) return;
  const int monsters = monsters_of(*pack_, *own);
  add_to_statistics(link, {.matches = 1,
                           .wins = has_won(scene.match, own->player, own->team) ? 1 : 0,
                           .seconds = summary_->played.count() / ticks_per_second,
                           .rivals = own->defeats - monsters,
                           .monsters = monsters,
                           .deaths = own->falls,
                           .longest_streak = summary_->longest_streak});
  if (!counts_as_best(link)) return;
  const std::string course = pack_->name + '/' + (*pack_)[scene.match.map].name;
  client_.profile.change([&](Profile& profile) {
    if (profile.best_scores.contains(course)) former_best_ = profile.best_scores[course];
    note_score(profile, course, scene.own->score);
  });
}

void OwnResult::add_to_statistics(const Link& link, const Totals& totals) {
  if (link.is_taken_over()) return;
  client_.profile.change([&](Profile& profile) { note_totals(profile, pack_->name, totals); });
}

void OwnResult::draw(const Link& link) const {
  const Standing* own = find_standing(link.standings(), link.player());
  if (!link.scene()->own || !own || !summary_) return;
  const int score = link.scene()->own->score;
  const std::size_t place = placing(link.scene()->match, link.standings(), *own);
  std::vector<Tile> tiles{{"Place", fmt::format("{} of {}", place, link.standings().size())}};
  tiles.push_back(are_timed(link.standings()) ? Tile{"Best time", best_time_text(*own)}
                                              : Tile{"Score", std::to_string(score)});
  if (std::string rank = rank_for(*pack_, score); !rank.empty()) tiles.push_back({"Rank", rank});
  if (counts_as_best(link)) {
    const bool is_new = score > former_best_.value_or(0);
    tiles.push_back({is_new ? "New personal best!" : "Personal best",
                     std::to_string(std::max(score, former_best_.value_or(score))), is_new});
  }
  if (marksmanship_ && marksmanship_->uses > 0) {
    const auto [uses, hits, damage] = *marksmanship_;
    tiles.push_back(
        {"Accuracy", fmt::format("{}, {} of {}", accuracy_text(hits, uses), hits, uses)});
    tiles.push_back({"Damage dealt", std::to_string(damage)});
  }
  if (!are_timed(link.standings())) tiles.push_back({"Best moment", summary_->best_moment});
  draw_tiles(tiles);
}

}  // namespace fracas::screens
