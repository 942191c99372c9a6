// What a change of pack does to the figures, told apart from chance.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/stats/paired_ratio.hpp"
#include "server/stats/statistics.hpp"

namespace fracas::replay {

// That all the intervals of one comparison hold together. With it for each alone, one figure in
// twenty would seem to have changed in any comparison.
inline constexpr double comparison_confidence = 0.95;
// A few matches can agree by chance, and then their interval has no width.
inline constexpr std::int64_t fewest_samples = 10;

struct Change {
  struct Interval {
    double low = 0;
    double high = 0;
  };

  std::string skill;  // empty for a figure of the whole match
  std::string_view figure;
  std::optional<double> before;
  std::optional<double> after;
  std::optional<Interval> interval;  // of after - before
  bool is_significant = false;
};

class PackComparison {
 public:
  // The same seed and map, played under each pack.
  void add(const Statistics& before, const Statistics& after);

  [[nodiscard]] std::vector<Change> changes() const;

 private:
  // By skill, and by the figure's place in its list.
  std::map<std::string, std::vector<PairedRatio>> ratios_;
};

}  // namespace fracas::replay
