#include "client/screens/match/standings.hpp"

#include <algorithm>

#include "shared/sim/ending.hpp"

namespace fracas::screens {
namespace {

constexpr std::size_t podium_steps = 3;

}  // namespace

std::size_t placing(std::span<const Standing> standings, const Standing& standing) {
  const auto equal =
      std::ranges::lower_bound(standings, standing.score, std::greater{}, &Standing::score);
  return static_cast<std::size_t>(equal - standings.begin()) + 1;
}

std::vector<Medallist> podium_of(const Match& match, std::span<const Standing> standings) {
  std::vector<Medallist> podium;
  const bool is_for_a_team = match.winning_team != Team::none;
  const auto winner = std::ranges::find(standings, match.winner, &Standing::player);
  if (winner != standings.end() && !is_for_a_team) podium.push_back({&*winner, 1, true});
  const Standing* previous = nullptr;
  for (const Standing& standing : standings) {
    if (podium.size() == podium_steps) break;
    if (is_for_a_team ? standing.team != match.winning_team : standing.player == match.winner)
      continue;
    const bool is_tied = previous && previous->score == standing.score;
    podium.push_back({&standing, is_tied ? podium.back().place : podium.size() + 1,
                      has_won(match, standing.player, standing.team)});
    previous = &standing;
  }
  return podium;
}

std::vector<Section> sections_of(const Match& match, int teams, std::span<const Standing> standings,
                                 PlayerId own, std::size_t most_rows) {
  std::vector<Section> sections;
  for (int number = teams > 0 ? 1 : 0; number <= teams; ++number)
    sections.push_back({Team{number}});
  const std::size_t share = std::max<std::size_t>(most_rows / sections.size(), 1);
  for (const Standing& standing : standings) {
    const auto section =
        teams > 0 ? std::ranges::find(sections, standing.team, &Section::team) : sections.begin();
    if (section == sections.end()) continue;
    if (section->rows.size() < share) {
      section->rows.push_back(&standing);
    } else if (standing.player == own) {
      section->rows.back() = &standing;
    }
  }
  if (teams == 0) return sections;
  std::ranges::stable_sort(sections, std::greater{}, [&](const Section& section) {
    return std::pair{section.team == match.winning_team,
                     match.team_scores.at(index_of(section.team) - 1)};
  });
  return sections;
}

}  // namespace fracas::screens
