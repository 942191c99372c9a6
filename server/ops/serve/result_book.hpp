// Gives each ended match its id, and enters it in the store and the leaderboard, in one write.
// It enters timed runs too.
#pragma once

#include <mutex>

#include "server/ops/rating/leaderboard.hpp"
#include "server/ops/store/results.hpp"
#include "server/room/ports.hpp"

namespace fracas {

// Any thread may use it, and it never waits for the disk once it is loaded.
class ResultBook {
 public:
  explicit ResultBook(Store& store) : store_(store) {}

  [[nodiscard]] Result<> load();
  SavedResult enter(const std::string& room, const EndedMatch& match);
  void enter(const TimedRun& run);

  const Leaderboard& leaderboard() const { return leaderboard_; }

 private:
  Store& store_;
  std::mutex mutex_;  // so that the store gets two rooms' ratings in the order that they were made
  std::int64_t last_id_ = 0;
  Leaderboard leaderboard_;
};

}  // namespace fracas
