#include "client/view/verdict.hpp"

#include <fmt/core.h>

#include "client/view/wording.hpp"

namespace fracas {

std::string verdict_words(const Pack& pack, const Match& match, std::span<const Standing> standings,
                          PlayerId own) {
  if (match.verdict == Verdict::undecided) return "";
  if (match.verdict == Verdict::lost) return "Game over";
  if (match.verdict == Verdict::drawn) return "A draw";
  if (match.winning_team != Team::none) {
    return fmt::format("{} {}!", team_name(pack, match.winning_team),
                       is_named_by(pack, match.winning_team) ? "win" : "team wins");
  }
  if (match.winner == PlayerId::none) return "Victory!";
  if (match.winner == own) return "You win!";
  const auto winner = std::ranges::find(standings, match.winner, &Standing::player);
  return winner == standings.end() ? "Match over" : winner->name + " wins!";
}

}  // namespace fracas
