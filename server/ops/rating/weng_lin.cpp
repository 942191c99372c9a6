#include "server/ops/rating/weng_lin.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace fracas {
namespace {

// The spread of one match's performance around somebody's skill.
constexpr double beta = 25.0 / 6;
constexpr double drift = 25.0 / 300;
constexpr double least_shrinking = 1e-4;

struct Strength {
  double mean = 0;
  double variance = 0;
};

// The sides of one merit, and sums over the draws that put them or a better side in its place.
struct Tier {
  double sides = 0;
  double weight = 0;
  double inverses = 0;
  double squared_inverses = 0;
};

std::vector<Strength> strengths_of(std::span<const Contestant> sides) {
  std::size_t largest = 0;
  for (const Contestant& side : sides) largest = std::max(largest, side.members.size());
  std::vector<Strength> strengths;
  for (const Contestant& side : sides) {
    const double filling = static_cast<double>(largest) / static_cast<double>(side.members.size());
    Strength& strength = strengths.emplace_back();
    for (const auto [mean, deviation] : side.members) {
      strength.mean += filling * mean;
      strength.variance += filling * deviation * deviation;
    }
  }
  return strengths;
}

}  // namespace

int points_of(Rating rating) {
  return static_cast<int>(std::lround(1000 + 40 * (rating.mean - 3 * rating.deviation)));
}

Rating aged(Rating rating) { return {rating.mean, std::hypot(rating.deviation, drift)}; }

void rate(std::span<Contestant> sides) {
  const std::vector<Strength> strengths = strengths_of(sides);
  double variance = 0;
  for (const Strength& strength : strengths) variance += strength.variance + beta * beta;
  const double spread = std::sqrt(variance);
  // Weights count only against each other, and from the greatest down none can overflow.
  const double greatest = std::ranges::max(strengths, {}, &Strength::mean).mean;
  const auto weight_of = [&](std::size_t side) {
    return std::exp(std::max((strengths[side].mean - greatest) / spread, -100.0));
  };

  // The model draws the winner by weight, then the second from the rest, and so on.
  std::map<std::int32_t, Tier> places;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    places[sides[side].merit].sides += 1;
    places[sides[side].merit].weight += weight_of(side);
  }
  for (double rest = 0; auto& [merit, place] : places) place.weight = rest += place.weight;
  for (Tier above; auto& [merit, place] : std::views::reverse(places)) {
    place.inverses = above.inverses + 1 / place.weight;
    place.squared_inverses = above.squared_inverses + std::pow(place.weight, -2);
    above = place;
  }

  for (std::size_t side = 0; side < sides.size(); ++side) {
    const Tier& place = places[sides[side].merit];
    const double weight = weight_of(side);
    const double surprise = 1 / place.sides - weight * place.inverses;
    const double information = weight * place.inverses - weight * weight * place.squared_inverses;
    const double damping = std::sqrt(strengths[side].variance) / spread;
    for (auto& [mean, deviation] : sides[side].members) {
      const double own = deviation * deviation;
      mean += own / spread * surprise;
      deviation *= std::sqrt(std::max(1 - damping * own / variance * information, least_shrinking));
    }
  }
}

}  // namespace fracas
