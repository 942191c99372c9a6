#include "client/replay/log_summary.hpp"

#include "client/replay/logged_tick.hpp"
#include "shared/record/translate.hpp"

namespace fracas {
namespace {

// The cursor is at its chapter's keyframe.
void summarise_end(logfile::Cursor& cursor, LogSummary& summary) {
  do {
    const logfile::Entry& entry = cursor.entry();
    summary.last = entry.tick;
    if (entry.has_view()) {
      summary.match = to_match(entry.view.status);
      summary.standings = standings_in(entry.view, entry.texts);
    }
    // Most matches end between two views.
    for (const logfile::OutcomeRow& report : entry.reports) {
      if (report.type != OutcomeType::end) continue;
      summary.match.verdict = report.verdict;
      summary.match.winner = report.actor.player;
      summary.match.winning_team = report.team;
      summary.match.ended_at = entry.tick;
    }
  } while (cursor.advance());
}

}  // namespace

Result<LogSummary> summarise(const MatchLog& log) {
  logfile::Cursor start = log.cursor();
  if (!start.advance()) return fail("no keyframe in it is whole");
  LogSummary summary{.started = log.header().started,
                     .complete = log.index().complete(),
                     .first = start.entry().tick,
                     .last = start.entry().tick};
  for (std::size_t chapter = log.index().chapters.size(); chapter-- > 0;) {
    logfile::Cursor end = log.cursor_within(chapter);
    if (!end.advance()) continue;
    summarise_end(end, summary);
    break;
  }
  summary.match.map = start.entry().view.status.map;
  return summary;
}

}  // namespace fracas
