#include "server/room/result.hpp"

#include <map>

#include <fmt/format.h>

namespace fracas {
namespace {

std::string winner_of(const World& world) {
  if (world.match.winning_team != Team::none) {
    return fmt::format("team {}", number_of(world.match.winning_team));
  }
  const Player* winner = find_player(world, world.match.winner);
  return winner ? std::string{name_of(world, winner->character)} : "";
}

// People stand or fall with their team, unless a script moves them about or names one winner.
bool counts_by_team(const Pack& pack, const Match& match) {
  return pack.rules.teams > 0 && !pack.rules.script_picks_teams &&
         (match.winner == PlayerId::none || match.winning_team != Team::none);
}

// The greater ends ahead. The last one alive may win with less than the best score.
std::pair<bool, std::int32_t> merit_of(const World& world, const Player& player, bool by_team) {
  const Team team = character_of(world, player).team;
  return {has_won(world.match, player.id, team),
          by_team && team != Team::none ? world.match.team_scores.at(index_of(team) - 1)
                                        : player.score};
}

}  // namespace

MatchResult result_of(const Pack& pack, const World& world, MatchEnding ending,
                      std::span<const Owner> owners) {
  MatchResult result{pack.name, pack[world.match.map].name, world.tick - Tick{},
                     ending,    world.match.verdict,        winner_of(world)};
  std::map<PlayerId, std::optional<Digest>> identities;
  for (const Owner& owner : owners) identities[owner.player] = owner.key.identity;
  const auto add = [&](const Player& player, const Entity& character, bool left) {
    result.scores.push_back({std::string{name_of(world, character.id)}, identities[player.id],
                             character.team, player.score, player.defeats, player.falls,
                             player.controller == Controller::bot, left});
  };
  for (const Player& player : world.players) add(player, character_of(world, player), false);
  for (const Player& player : world.absent_players) {
    add(player, *find_absent_character(world, player.character), true);
  }
  return result;
}

bool was_cooperative(const Pack& pack, const Match& match) {
  const bool holds_for_all = match.verdict != Verdict::drawn && match.winner == PlayerId::none &&
                             match.winning_team == Team::none;
  return pack.rules.goal == Goal::survive || (pack.rules.goal == Goal::script && holds_for_all);
}

std::vector<Finisher> finishers_of(const Pack& pack, const World& world,
                                   std::span<const Owner> owners) {
  const bool by_team = counts_by_team(pack, world.match);
  std::vector<std::pair<bool, std::int32_t>> merits;
  merits.reserve(world.players.size());
  for (const Player& player : world.players) merits.push_back(merit_of(world, player, by_team));
  std::ranges::sort(merits);

  std::map<Digest, Finisher> best;
  for (const Owner& owner : owners) {
    const Player* stayed = find_player(world, owner.player);
    const Player* player = stayed ? stayed : find_absent_player(world, owner.player);
    if (!player) continue;
    const Entity& character =
        stayed ? character_of(world, *player) : *find_absent_character(world, player->character);
    Finisher finisher{owner.key.identity, std::string{name_of(world, character.id)},
                      by_team ? character.team : Team::none};
    finisher.left = !stayed;
    if (stayed) {
      const auto merit = merit_of(world, *player, by_team);
      finisher.beaten =
          static_cast<std::int32_t>(std::ssize(world.absent_players) +
                                    (std::ranges::lower_bound(merits, merit) - merits.begin()));
      finisher.won = merit.first;
      finisher.came_late = player->joined_at.number > world.tick.number / 2;
    }
    Finisher& kept = best.try_emplace(finisher.identity, finisher).first->second;
    if (std::pair{!finisher.left, finisher.beaten} > std::pair{!kept.left, kept.beaten})
      kept = finisher;
  }
  std::vector<Finisher> finishers;
  finishers.reserve(best.size());
  for (auto& [identity, finisher] : best) finishers.push_back(std::move(finisher));
  return finishers;
}

}  // namespace fracas
