// `cut`: a part of a log as a new one.
#include "server/replay/commands.hpp"
#include "server/replay/terminal.hpp"
#include "shared/log/excerpt_encoder.hpp"
#include "shared/log/whole_log.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/stored_world.hpp"

namespace fracas::replay {
namespace {

using logfile::Entry;
using Reason = logfile::Keyframe::Reason;

Entry opening_at(const Rerun& rerun) {
  Entry entry = rerun.entry();
  if (!entry.keyframe) {
    entry.keyframe = keyframe_of(*rerun.world(), Reason::start);
    entry.view = rerun.view();
    restrict_to(entry.layout, entry.view);
    entry.inputs.clear();
  }
  entry.keyframe->reason = Reason::start;
  return entry;
}

// A state between keyframes takes a simulation. Without one, an excerpt begins earlier.
Result<Rerun> find_opening(const MatchLog& log, Tick tick) {
  auto rerun = rerun_to(log, tick);
  if (!rerun || rerun->world() || rerun->entry().keyframe) return rerun;
  const Tick keyframe = log.index().chapters[rerun->cursor().chapter()].first;
  warn(fmt::format("The excerpt begins at the keyframe of tick {}, because {}.", keyframe.number,
                   rerun->obstacle()));
  return rerun_to(log, keyframe);
}

// The hashes are copied and not made anew, so an excerpt of a log that diverges does so too.
Tick copy_entries(logfile::Cursor& cursor, Tick last, logfile::ExcerptEncoder& encoder) {
  Tick reached = cursor.entry().tick;
  Progress progress{reached, last};
  while (cursor.advance() && cursor.entry().tick <= last) {
    encoder.add(cursor.entry());
    reached = cursor.entry().tick;
    progress.reach(reached);
  }
  encoder.flush();
  return reached;
}

}  // namespace

Result<Check> cut_log(const Arguments& arguments) {
  const auto log = MatchLog::open(arguments.log);
  if (!log) return fail(log.error());
  const auto opening = find_opening(*log, std::max(arguments.from, log->index().first_tick()));
  if (!opening) return fail(opening.error());
  const Tick first = opening->entry().tick;
  if (first > arguments.to) {
    return fail("the log has none of the ticks {} to {}", arguments.from.number,
                arguments.to.number);
  }

  logfile::Header header = log->header();
  header.settings.clear();
  logfile::WholeLog excerpt{arguments.output, header, log->pack()->bytes};
  logfile::ExcerptEncoder encoder{excerpt.sink()};
  encoder.add(opening_at(*opening));
  logfile::Cursor cursor = opening->cursor();
  const Tick last = copy_entries(cursor, std::min(arguments.to, log->index().last_tick()), encoder);
  warn_of(log->flaws(cursor));
  return excerpt.finish().map([&] { return announce(arguments, first, last); });
}

}  // namespace fracas::replay
