#include "server/ops/serve/result_book.hpp"

#include <algorithm>

#include "server/ops/rating/course.hpp"
#include "server/ops/store/records.hpp"

namespace fracas {

Result<> ResultBook::load() {
  return store_.now(last_result_id).and_then([&](std::int64_t id) {
    last_id_ = id;
    return leaderboard_.load(store_);
  });
}

SavedResult ResultBook::enter(const std::string& room, const EndedMatch& match) {
  const std::scoped_lock lock{mutex_};
  SavedResult result{++last_id_, wall_time_now(), room, match.log.filename(), match.result};
  std::ranges::sort(result.match.scores, {}, [](const FinalScore& line) {
    return std::pair{-line.score, std::string_view{line.name}};
  });
  const auto rated =
      std::span{match.finishers}.first(match.cooperative ? 0 : match.finishers.size());
  store_.later(
      [result, save_ratings = leaderboard_.add_match(result.id, rated)](Database& database) {
        return save_result(database, result).and_then([&] { return save_ratings(database); });
      });
  return result;
}

void ResultBook::enter(const TimedRun& run) {
  // The course is worked out on the store's thread, as it takes a pass through the pack.
  store_.later([run, now = wall_time_now()](Database& database) {
    const Pack& pack = *run.plan.pack;
    return save_run(
        database, {course_of(run.plan), pack.name, pack[run.plan.map].name, run.identity, run.name,
                   run.time, now, run.log.filename(), run.tick});
  });
}

}  // namespace fracas
