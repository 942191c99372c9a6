// How a match came to its end, in the words of the server's results and of the log alike.
#pragma once

#include <array>
#include <string_view>

#include "shared/sim/event.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// Only a decided match has a verdict and a winner.
enum class MatchEnding { decided, aborted, abandoned };

constexpr MatchEnding ending_by(Abort abort) {
  return abort.abandoned ? MatchEnding::abandoned : MatchEnding::aborted;
}

constexpr std::string_view name_of(MatchEnding ending) {
  constexpr std::array names{"decided", "aborted", "abandoned"};
  return names.at(index_of(ending));
}

// `team` is that player's.
constexpr bool has_won(const Match& match, PlayerId player, Team team) {
  if (match.verdict != Verdict::won) return false;
  if (match.winning_team != Team::none) return team == match.winning_team;
  return match.winner == PlayerId::none || match.winner == player;
}

}  // namespace fracas
