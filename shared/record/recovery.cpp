#include "shared/record/recovery.hpp"

#include <algorithm>
#include <map>

#include "shared/log/writer.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/stored_world.hpp"

namespace fracas {
namespace {

using logfile::LogEnding;

// The latest state up to `tick` that one chapter gives. Its `cause` is set even when none is lost.
Result<Restored> restore_from(const MatchLog& log, std::size_t chapter, Tick tick) {
  Rerun rerun{log.pack(), log.cursor_within(chapter)};
  const auto damage = [&] {
    const auto& flaws = rerun.cursor().flaws();
    return flaws.empty() ? std::string{"the log has a gap there"}
                         : fmt::format("the block at byte {} is damaged", flaws.front().offset);
  };
  if (!rerun.advance()) return fail("{}", damage());
  auto keyframe = world_of(rerun.entry(), *log.pack());
  if (!keyframe) return fail(keyframe.error());

  while (rerun.world() && rerun.world()->tick < tick && rerun.advance()) {
  }
  if (!rerun.world()) return Restored{log.pack(), std::move(*keyframe), {}, rerun.obstacle()};
  return Restored{log.pack(), *rerun.world(), {}, damage()};
}

}  // namespace

UnfinishedLogs find_unfinished_logs(const std::filesystem::path& folder) {
  UnfinishedLogs found;
  std::multimap<decltype(logfile::Header::started), UnfinishedLog, std::greater<>> by_start;
  std::error_code error;
  for (std::filesystem::directory_iterator entry{folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().extension() != logfile::extension) continue;
    const auto reader = logfile::Reader::open(entry->path());
    if (!reader) {
      found.unreadable.push_back(reader.error());
      continue;
    }
    const LogEnding ending = reader->index().ending;
    if ((ending == LogEnding::open || ending == LogEnding::suspended) &&
        !reader->file().has_writer()) {
      const logfile::Header& header = reader->header();
      by_start.emplace(
          header.started,
          UnfinishedLog{entry->path(), {header.room, header.settings}, reader->index()});
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    found.unreadable.push_back(cannot_read(folder, {error.message()}).value());
  }
  for (auto& [started, log] : by_start) found.logs.push_back(std::move(log));
  return found;
}

Result<Restored> restore_match(const std::filesystem::path& log, std::optional<Tick> tick) {
  const auto opened = MatchLog::open(log);
  if (!opened) return fail(opened.error());
  const Tick wanted = tick.value_or(opened->index().last_tick());
  if (const auto covered = opened->check_covers(wanted); !covered) return fail(covered.error());

  std::optional<Error> obstacle;
  for (std::size_t chapter = opened->index().chapter_at(wanted) + 1; chapter-- > 0;) {
    auto restored = restore_from(*opened, chapter, wanted);
    if (!restored) {
      obstacle = obstacle.value_or(restored.error());
      continue;
    }
    restored->lost = wanted - restored->world.tick;
    if (obstacle) restored->cause = obstacle->message;
    if (restored->lost == Ticks{}) restored->cause.clear();
    return restored;
  }
  return cannot_read(log, *obstacle);
}

Result<> close_log(const UnfinishedLog& log) {
  auto writer = logfile::Writer::reopen(log.path, log.index);
  if (!writer) return fail(writer.error());
  return writer->close(log.index.complete() ? LogEnding::finished : LogEnding::abandoned);
}

}  // namespace fracas
