// How old a client's news of other players is when a snapshot has just come. Only those who move
// count, as only they have news.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/wire/snapshot_reader.hpp"

namespace fracas {

class Freshness {
 public:
  static constexpr std::size_t nearest_count = 8;

  void sample(const Snapshot& snapshot, const Pack& pack);

  // The mean over the nearest players of each sample, and the most over all.
  [[nodiscard]] Duration of_nearest() const;
  [[nodiscard]] Duration oldest() const { return oldest_; }

 private:
  struct Mover {
    std::int64_t distance = 0;
    Duration age;
  };

  std::vector<Mover> movers_;
  Duration nearest_total_{};
  std::int64_t nearest_seen_ = 0;
  Duration oldest_{};
};

}  // namespace fracas
