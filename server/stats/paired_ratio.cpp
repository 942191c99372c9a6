#include "server/stats/paired_ratio.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fracas::replay {
namespace {

// With t = sqrt(n) tan(angle), the density is in proportion to cos(angle)^(n-1). Integrating that
// by parts gives a finite sum.
double share_within(double angle, std::int64_t degrees_of_freedom) {
  const double cosine = std::cos(angle);
  const bool is_odd = degrees_of_freedom % 2 == 1;
  double term = is_odd ? cosine : 1;
  double sum = 0;
  for (std::int64_t power = is_odd ? 1 : 0; power < degrees_of_freedom; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return is_odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

}  // namespace

std::optional<double> value_of(Fraction fraction) {
  if (fraction.below == 0) return std::nullopt;
  return static_cast<double>(fraction.above) / static_cast<double>(fraction.below);
}

double student_t(double confidence, std::int64_t degrees_of_freedom) {
  // Past this it hardly shrinks any more, and the sum gets long.
  degrees_of_freedom = std::min<std::int64_t>(degrees_of_freedom, 10'000);
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (share_within(middle, degrees_of_freedom) < confidence ? low : high) = middle;
  }
  return std::sqrt(static_cast<double>(degrees_of_freedom)) * std::tan(high);
}

void PairedRatio::add(Fraction before, Fraction after) {
  ++pairs_;
  samples_[0] += before.below > 0 ? 1 : 0;
  samples_[1] += after.below > 0 ? 1 : 0;
  const std::array parts{before.above, before.below, after.above, after.below};
  for (std::size_t row = 0; row < parts.size(); ++row) {
    sums_[row] += parts[row];
    for (std::size_t column = 0; column < parts.size(); ++column) {
      products_[row][column] +=
          static_cast<double>(parts[row]) * static_cast<double>(parts[column]);
    }
  }
}

std::optional<double> PairedRatio::margin(double confidence) const {
  if (samples() < 2) return std::nullopt;
  // The delta method: a match moves a ratio by (above - ratio * below) / (the sum below).
  const auto sum = [&](std::size_t part) { return static_cast<double>(sums_[part]); };
  const std::array weights{-1 / sum(1), *before() / sum(1), 1 / sum(3), -*after() / sum(3)};
  double squares = 0;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    for (std::size_t column = 0; column < weights.size(); ++column) {
      squares += weights[row] * weights[column] * products_[row][column];
    }
  }
  const auto pairs = static_cast<double>(pairs_);
  return student_t(confidence, samples() - 1) *
         std::sqrt(std::max(squares, 0.0) * pairs / (pairs - 1));
}

}  // namespace fracas::replay
