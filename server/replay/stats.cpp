// `stats`: the figures of one log or of thousands.
#include "server/replay/stats.hpp"

#include "server/replay/tables.hpp"
#include "server/stats/in_order.hpp"
#include "server/stats/match_counter.hpp"
#include "shared/record/match_log.hpp"

namespace fracas::replay {
namespace {

struct CountedLog {
  Statistics statistics;
  std::vector<logfile::Flaw> flaws;
  SharedPack pack;
};

Result<CountedLog> count_log(const std::filesystem::path& path) {
  const auto log = MatchLog::open(path);
  if (!log) return fail(log.error());
  MatchCounter counter{*log->pack()};
  auto cursor = log->cursor();
  while (cursor.advance()) counter.take(cursor.entry());
  return CountedLog{std::move(counter).finish(), log->flaws(cursor), log->pack()};
}

}  // namespace

Statistics count_logs(std::span<const std::filesystem::path> logs, std::size_t jobs,
                      DamagedLogs& damaged) {
  Statistics statistics;
  Progress progress{logs.size()};
  std::size_t done = 0;
  SharedPack latest;  // while it is held, the next log need not load it again
  run_in_order(
      logs.size(), jobs, [&](std::size_t number) { return count_log(logs[number]); },
      [&](const Result<CountedLog>& counted) {
        if (counted) {
          statistics += counted->statistics;
          damaged.add_flaws(logs[done], counted->flaws);
          latest = counted->pack;
        } else {
          damaged.add_unreadable(logs[done], counted.error());
        }
        progress.reach(++done);
        return true;
      });
  return statistics;
}

Result<Check> show_stats(const Arguments& arguments) {
  const auto logs = list_logs(arguments.logs);
  if (!logs) return fail(logs.error());
  DamagedLogs damaged;
  const Statistics statistics = count_logs(*logs, arguments.jobs, damaged);
  for (const std::string& note : statistics.notes) warn(note);
  if (statistics.maps.empty()) return Check::failed;
  print_statistics(statistics, damaged.paths(), arguments);
  return damaged.paths().empty() ? Check::passed : Check::failed;
}

}  // namespace fracas::replay
