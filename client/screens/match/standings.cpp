#include "client/screens/match/standings.hpp"

#include <algorithm>

#include "client/screens/match/watching.hpp"
#include "shared/sim/ending.hpp"

namespace fracas::screens {
namespace {

constexpr std::size_t podium_steps = 3;

// Null if there is none.
const Standing* sole_winner(const Match& match, std::span<const Standing> standings) {
  return match.winning_team == Team::none ? find_standing(standings, match.winner) : nullptr;
}

std::vector<const Standing*> in_order_of_place(const Match& match,
                                               std::span<const Standing> standings) {
  const Standing* winner = sole_winner(match, standings);
  std::vector<const Standing*> order;
  if (winner) order.push_back(winner);
  for (const Standing& standing : standings) {
    if (&standing != winner) order.push_back(&standing);
  }
  return order;
}

}  // namespace

std::size_t placing(const Match& match, std::span<const Standing> standings,
                    const Standing& standing) {
  const Standing* winner = sole_winner(match, standings);
  if (winner && winner->player == standing.player) return 1;
  const auto equal =
      std::ranges::lower_bound(standings, standing.score, std::greater{}, &Standing::score);
  return static_cast<std::size_t>(equal - standings.begin()) +
         (winner && winner->score <= standing.score ? 2 : 1);
}

std::vector<Medallist> podium_of(const Match& match, std::span<const Standing> standings) {
  std::vector<Medallist> podium;
  for (const Standing* standing : in_order_of_place(match, standings)) {
    if (podium.size() == podium_steps) break;
    if (match.winning_team != Team::none && standing->team != match.winning_team) continue;
    const bool is_tied = !podium.empty() && placing(match, standings, *standing) ==
                                                placing(match, standings, *podium.back().standing);
    podium.push_back({standing, is_tied ? podium.back().place : podium.size() + 1,
                      has_won(match, standing->player, standing->team)});
  }
  return podium;
}

std::vector<Section> sections_of(const Match& match, int teams, std::span<const Standing> standings,
                                 PlayerId own, std::size_t most_rows) {
  std::vector<Section> sections;
  for (int number = teams > 0 ? 1 : 0; number <= teams; ++number)
    sections.push_back({Team{number}});
  const std::size_t share = std::max<std::size_t>(most_rows / sections.size(), 1);
  for (const Standing* standing : in_order_of_place(match, standings)) {
    const auto section =
        teams > 0 ? std::ranges::find(sections, standing->team, &Section::team) : sections.begin();
    if (section == sections.end()) continue;
    if (section->rows.size() < share) {
      section->rows.push_back(standing);
    } else if (standing->player == own) {
      section->rows.back() = standing;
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
