// Each identity's matches, wins and rating, over all of a server's rooms.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/ops/rating/weng_lin.hpp"
#include "server/ops/store/store.hpp"
#include "server/room/result.hpp"

namespace fracas {

// Past this, the tenth with the fewest matches, and of those the longest gone, are forgotten.
inline constexpr std::size_t most_rated_players = 100'000;

struct RatedPlayer {
  Digest identity{};
  std::string name;  // in their last match
  Rating rating;
  std::int32_t matches = 0;
  std::int32_t wins = 0;
  std::int64_t last_match = 0;  // its id
};

struct PlacedPlayer {
  std::size_t place = 0;  // from 1
  RatedPlayer player;
};

// Any thread may use it, and it never waits for the disk once it is loaded.
class Leaderboard {
 public:
  // The match counts if people played against each other in it. The store must get what this
  // returns.
  [[nodiscard]] Store::Write add_match(std::int64_t id, std::span<const Finisher> finishers);
  [[nodiscard]] Result<> load(Store& store);

  [[nodiscard]] Rating rating_of(const Digest& identity) const;
  [[nodiscard]] std::vector<PlacedPlayer> best(std::size_t count) const;
  [[nodiscard]] std::optional<PlacedPlayer> find(const Digest& identity) const;

 private:
  std::vector<Digest> forget_surplus();

  mutable std::mutex mutex_;
  std::map<Digest, RatedPlayer> players_;
};

}  // namespace fracas
