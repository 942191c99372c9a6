#include "shared/record/excerpt.hpp"

#include "shared/log/excerpt_encoder.hpp"
#include "shared/log/whole_log.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/stored_world.hpp"

namespace fracas {
namespace {

logfile::Entry opening_at(const Rerun& rerun) {
  constexpr auto start = logfile::Keyframe::Reason::start;
  logfile::Entry entry = rerun.entry();
  if (!entry.keyframe) {
    entry.keyframe = keyframe_of(*rerun.world(), start);
    entry.view = rerun.view();
    restrict_to(entry.layout, entry.view);
    entry.inputs.clear();
  }
  entry.keyframe->reason = start;
  return entry;
}

Result<Rerun> find_opening(const MatchLog& log, Tick tick, std::vector<std::string>& warnings) {
  auto rerun = rerun_to(log, tick);
  if (!rerun || rerun->world() || rerun->entry().keyframe) return rerun;
  const Tick keyframe = log.index().chapters[rerun->cursor().chapter()].first;
  warnings.push_back(fmt::format("The excerpt begins at the keyframe of tick {}, because {}.",
                                 keyframe.number, rerun->obstacle()));
  return rerun_to(log, keyframe);
}

}  // namespace

// The hashes are copied and not made anew, so an excerpt of a log that diverges does so too.
Result<Excerpt> write_excerpt(const MatchLog& log, TickRange ticks,
                              const std::filesystem::path& file, const WorkProgress& goes_on) {
  Excerpt written;
  const auto opening =
      find_opening(log, std::max(ticks.first, log.index().first_tick()), written.warnings);
  if (!opening) return fail(opening.error());
  const Tick first = opening->entry().tick;
  if (first > ticks.last)
    return fail("the log has none of the ticks {} to {}", ticks.first.number, ticks.last.number);
  const Tick last = std::min(ticks.last, log.index().last_tick());
  written.ticks = {first, first};

  logfile::Header header = log.header();
  header.settings.clear();
  logfile::WholeLog excerpt{file, header, log.pack()->bytes};
  logfile::ExcerptEncoder encoder{excerpt.sink()};
  encoder.add(opening_at(*opening));
  logfile::Cursor cursor = opening->cursor();
  while (cursor.advance() && cursor.entry().tick <= last) {
    encoder.add(cursor.entry());
    written.ticks.last = cursor.entry().tick;
    const double done = (written.ticks.last - first).count();
    if (!goes_on(done / ((last - first).count() + 1))) return fail("it was stopped");
  }
  encoder.flush();
  for (const logfile::Flaw& flaw : log.flaws(cursor)) written.warnings.push_back(describe(flaw));
  return excerpt.finish().map([&] { return written; });
}

}  // namespace fracas
