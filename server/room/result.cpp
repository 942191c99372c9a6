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

}  // namespace fracas
