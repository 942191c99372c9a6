// How a figure differs between two sets of matches that were played in pairs, and how sure that is.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace fracas::replay {

// What one match adds to a figure, such as its hits and its uses. A mean has 1 below.
struct Fraction {
  std::int64_t above = 0;
  std::int64_t below = 0;
};

// None if there is nothing below.
[[nodiscard]] std::optional<double> value_of(Fraction fraction);

// The t that a value of Student's distribution stays within, on both sides, with that confidence.
[[nodiscard]] double student_t(double confidence, std::int64_t degrees_of_freedom);

// Whole matches are the samples, since what happens within one is not independent.
class PairedRatio {
 public:
  void add(Fraction before, Fraction after);

  std::optional<double> before() const { return value_of({sums_[0], sums_[1]}); }
  std::optional<double> after() const { return value_of({sums_[2], sums_[3]}); }
  // The matches that have anything below, on the side with fewer.
  std::int64_t samples() const { return std::min(samples_[0], samples_[1]); }
  // How far the true change may lie from `after() - before()`. None with under two samples.
  std::optional<double> margin(double confidence) const;

 private:
  std::int64_t pairs_ = 0;
  std::array<std::int64_t, 2> samples_{};
  std::array<std::int64_t, 4> sums_{};
  std::array<std::array<double, 4>, 4> products_{};
};

}  // namespace fracas::replay
