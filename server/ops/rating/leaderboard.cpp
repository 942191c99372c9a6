#include "server/ops/rating/leaderboard.hpp"

#include <algorithm>

namespace fracas {
namespace {

// The people of one team, or one person where there are none.
using Squad = std::vector<const Finisher*>;

std::vector<Squad> squads_of(std::span<const Finisher> finishers) {
  std::vector<Squad> squads;
  std::map<Team, Squad> teams;
  for (const Finisher& finisher : finishers) {
    // Who came late had too little part in it, unless they won it alone.
    const bool won_alone = finisher.won && finisher.team == Team::none;
    if (finisher.came_late && !won_alone) continue;
    (finisher.team == Team::none ? squads.emplace_back() : teams[finisher.team])
        .push_back(&finisher);
  }
  for (auto& [team, squad] : teams) squads.push_back(std::move(squad));
  return squads;
}

std::map<const Finisher*, Rating> new_ratings(std::span<const Squad> squads,
                                              const auto& rating_of) {
  constexpr std::int32_t last_place = -1;
  std::vector<Contestant> before;
  for (const Squad& squad : squads) {
    Contestant& side = before.emplace_back(Contestant{.merit = last_place});
    for (const Finisher* finisher : squad) {
      side.members.push_back(aged(rating_of(*finisher)));
      if (!finisher->left) side.merit = finisher->beaten;
    }
  }
  std::vector<Contestant> after = before;
  rate(after);

  std::map<const Finisher*, Rating> ratings;
  for (std::size_t side = 0; side < squads.size(); ++side) {
    // Who left a team that played on is rated as if it had come last.
    std::vector<Contestant> deserted;
    if (before[side].merit != last_place && std::ranges::any_of(squads[side], &Finisher::left)) {
      deserted = before;
      deserted[side].merit = last_place - 1;
      rate(deserted);
    }
    for (std::size_t member = 0; const Finisher* finisher : squads[side]) {
      ratings[finisher] =
          (finisher->left && !deserted.empty() ? deserted : after)[side].members[member++];
    }
  }
  return ratings;
}

bool is_ahead(const RatedPlayer* one, const RatedPlayer* other) {
  const auto merit = [](const RatedPlayer* player) {
    return std::tuple{points_of(player->rating), player->wins, player->identity};
  };
  return merit(one) > merit(other);
}

Result<> save_players(Database& database, const std::vector<RatedPlayer>& changed,
                      const std::vector<Digest>& forgotten) {
  Result<> saved;
  for (const auto& [identity, name, rating, matches, wins, last_match] : changed) {
    if (!saved) break;
    saved = database.run(
        "REPLACE INTO leaderboard VALUES (?, ?, ?, ?, ?, ?, ?)",
        {to_hex(identity), name, rating.mean, rating.deviation, matches, wins, last_match});
  }
  for (const Digest& identity : forgotten) {
    if (!saved) break;
    saved = database.run("DELETE FROM leaderboard WHERE identity = ?", {to_hex(identity)});
  }
  return saved;
}

}  // namespace

Result<> Leaderboard::load(Store& store) {
  const auto read = [&](const SqlRow& row) {
    const std::scoped_lock lock{mutex_};
    const Digest identity = row.digest(0).value_or(Digest{});
    players_[identity] = {identity,
                          row.text(1),
                          {row.real(2), row.real(3)},
                          static_cast<std::int32_t>(row.number(4)),
                          static_cast<std::int32_t>(row.number(5)),
                          row.number(6)};
  };
  return store.now(
      [&](Database& database) { return database.run("SELECT * FROM leaderboard", {}, read); });
}

Store::Write Leaderboard::add_match(std::int64_t id, std::span<const Finisher> finishers) {
  const std::vector<Squad> squads = squads_of(finishers);
  const std::scoped_lock lock{mutex_};
  std::vector<RatedPlayer> changed;
  if (squads.size() >= 2) {
    const auto old_rating = [&](const Finisher& finisher) {
      return players_[finisher.identity].rating;
    };
    for (const auto& [finisher, rating] : new_ratings(squads, old_rating)) {
      RatedPlayer& player = players_[finisher->identity];
      player = {finisher->identity,
                finisher->name,
                rating,
                player.matches + 1,
                player.wins + (finisher->won ? 1 : 0),
                id};
      changed.push_back(player);
    }
  }
  return [changed = std::move(changed), forgotten = forget_surplus()](Database& database) {
    return save_players(database, changed, forgotten);
  };
}

std::vector<Digest> Leaderboard::forget_surplus() {
  if (players_.size() <= most_rated_players) return {};
  std::vector<Digest> identities;
  std::vector<const RatedPlayer*> players;
  players.reserve(players_.size());
  for (const auto& [identity, player] : players_) players.push_back(&player);
  const auto first_kept = players.end() - most_rated_players / 10 * 9;
  std::ranges::nth_element(players, first_kept, {}, [](const RatedPlayer* player) {
    return std::pair{player->matches, player->last_match};
  });
  for (auto player = players.begin(); player != first_kept; ++player)
    identities.push_back((*player)->identity);
  for (const Digest& identity : identities) players_.erase(identity);
  return identities;
}

Rating Leaderboard::rating_of(const Digest& identity) const {
  const std::scoped_lock lock{mutex_};
  const auto found = players_.find(identity);
  return found == players_.end() ? Rating{} : found->second.rating;
}

std::vector<PlacedPlayer> Leaderboard::best(std::size_t count) const {
  const std::scoped_lock lock{mutex_};
  std::vector<const RatedPlayer*> players;
  players.reserve(players_.size());
  for (const auto& [identity, player] : players_) players.push_back(&player);
  count = std::min(count, players.size());
  std::ranges::partial_sort(players, players.begin() + static_cast<std::ptrdiff_t>(count),
                            is_ahead);
  std::vector<PlacedPlayer> placed;
  placed.reserve(count);
  for (std::size_t place = 0; place < count; ++place)
    placed.push_back({place + 1, *players[place]});
  return placed;
}

std::optional<PlacedPlayer> Leaderboard::find(const Digest& identity) const {
  const std::scoped_lock lock{mutex_};
  const auto found = players_.find(identity);
  if (found == players_.end()) return std::nullopt;
  const auto ahead = std::ranges::count_if(
      players_, [&](const auto& other) { return is_ahead(&other.second, &found->second); });
  return PlacedPlayer{static_cast<std::size_t>(ahead) + 1, found->second};
}

}  // namespace fracas
