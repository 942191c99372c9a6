// Ratings by Weng and Lin's Bayesian approximation (JMLR 12, 2011), under the Plackett-Luce model
// and with OpenSkill's constants. One match rates any number of sides, of any sizes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fracas {

// A belief about somebody's skill.
struct Rating {
  double mean = 25;
  double deviation = 25.0 / 3;

  bool operator==(const Rating&) const = default;
};

// As players see it: 1,000 at first, and what they very likely reach, so luck puts nobody on top.
[[nodiscard]] int points_of(Rating rating);

// A little less sure, as before each match, since people learn.
[[nodiscard]] Rating aged(Rating rating);

// A team, or one person where there are none.
struct Contestant {
  std::vector<Rating> members;  // never empty
  std::int32_t merit = 0;       // the greater ended ahead, and equals tied
};

// A side that is short of people counts as if filled up with its like, since bots fill it.
void rate(std::span<Contestant> sides);

}  // namespace fracas
