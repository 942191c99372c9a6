#include "shared/record/match_log.hpp"

#include "shared/pack/load.hpp"
#include "shared/platform/files.hpp"

namespace fracas {

Result<MatchLog> MatchLog::open(const std::filesystem::path& path, logfile::Trust trust) {
  auto reader = logfile::Reader::open(path, trust);
  if (!reader) return fail(reader.error());
  auto pack = reader->read_pack().and_then(load_pack);
  if (!pack) return cannot_read(path, pack.error());
  MatchLog log;
  log.reader_ = std::make_unique<logfile::Reader>(std::move(*reader));
  log.pack_ = std::move(*pack);
  return log;
}

logfile::Cursor MatchLog::cursor(std::size_t chapter) const {
  return {*reader_, size_of(*pack_), chapter, index().chapters.size()};
}

logfile::Cursor MatchLog::cursor_within(std::size_t chapter) const {
  return {*reader_, size_of(*pack_), chapter, chapter + 1};
}

std::vector<logfile::Flaw> MatchLog::flaws(const logfile::Cursor& cursor) const {
  auto all = index().flaws;
  all.insert(all.end(), cursor.flaws().begin(), cursor.flaws().end());
  std::ranges::stable_sort(all, {}, &logfile::Flaw::offset);
  return all;
}

Result<> MatchLog::check_covers(Tick tick) const {
  if (index().first_tick() <= tick && tick <= index().last_tick()) return {};
  return fail("there is no tick {}: the log has ticks {} to {}", tick.number,
              index().first_tick().number, index().last_tick().number);
}

}  // namespace fracas
