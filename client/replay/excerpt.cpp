#include "client/replay/excerpt.hpp"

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

// A state between keyframes takes a simulation.
Result<Rerun> find_opening(const MatchLog& log, Tick tick) {
  auto rerun = rerun_to(log, tick);
  if (!rerun || rerun->world() || rerun->entry().keyframe) return rerun;
  return rerun_to(log, log.index().chapters[rerun->cursor().chapter()].first);
}

}  // namespace

Result<> write_excerpt(const MatchLog& log, TickRange ticks, const std::filesystem::path& file,
                       const WorkProgress& goes_on) {
  const auto opening = find_opening(log, ticks.first);
  if (!opening) return fail(opening.error());
  logfile::Header header = log.header();
  header.settings.clear();
  logfile::WholeLog excerpt{file, header, log.pack()->bytes};
  logfile::ExcerptEncoder encoder{excerpt.sink()};
  encoder.add(opening_at(*opening));
  const Tick first = opening->entry().tick;
  for (auto cursor = opening->cursor(); cursor.advance() && cursor.entry().tick <= ticks.last;) {
    encoder.add(cursor.entry());
    const double done = (cursor.entry().tick - first).count();
    if (!goes_on(done / ((ticks.last - first).count() + 1))) return fail("it was stopped");
  }
  encoder.flush();
  return excerpt.finish();
}

}  // namespace fracas
