#include "server/replay/comparison.hpp"

#include "proto/world.pb.h"
#include "server/replay/terminal.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"

namespace fracas::replay {
namespace {

using logfile::Entry;

// An aim of -10 degrees is the same as one of 350.
std::vector<Event> events_with_wrapped_aims(const Entry& entry) {
  std::vector<Event> events;
  to_events(entry, events);
  for (Event& event : events) {
    if (auto* look = std::get_if<Look>(&event.action)) look->aim = wrapped(look->aim);
    auto* attack = std::get_if<Attack>(&event.action);
    if (attack && attack->aim) attack->aim = wrapped(*attack->aim);
  }
  return events;
}

std::optional<LogComparison::EventDifference> compare_events(const Entry& left,
                                                             const Entry& right) {
  const std::vector<Event> lefts = events_with_wrapped_aims(left);
  const std::vector<Event> rights = events_with_wrapped_aims(right);
  if (lefts == rights) return std::nullopt;
  const auto [here, there] = std::ranges::mismatch(lefts, rights);
  LogComparison::EventDifference difference;
  if (here != lefts.end()) difference.left = *here;
  if (there != rights.end()) difference.right = *there;
  return difference;
}

std::optional<Difference> compare_recorded(const Entry& left, const Entry& right,
                                           const Pack& pack) {
  if (left.keyframe && left.keyframe->world != right.keyframe->world) {
    proto::World lefts;
    proto::World rights;
    if (parse_world(*left.keyframe, lefts) && parse_world(*right.keyframe, rights)) {
      if (auto difference = first_difference(lefts, rights, pack)) return difference;
    }
  }
  if (!left.has_view() || !right.has_view() || left.view == right.view) return std::nullopt;
  const auto tables_of = [](const Entry& entry, logfile::ViewLayout other) {
    logfile::View view = entry.view;
    restrict_to(other, view);
    return as_tables(view, entry.texts);
  };
  return first_difference(tables_of(left, right.layout), tables_of(right, left.layout), pack);
}

// Between keyframes a log holds few fields, but a simulation has them all.
std::optional<Difference> compare_simulated(const MatchLog& left, const MatchLog& right,
                                            Tick tick) {
  const auto lefts = rerun_to(left, tick);
  const auto rights = rerun_to(right, tick);
  if (!lefts || !rights || !lefts->world() || !rights->world()) return std::nullopt;
  return first_difference(to_keyframe(*lefts->world()), to_keyframe(*rights->world()),
                          *left.pack());
}

class Comparer {
 public:
  Comparer(const MatchLog& left, const MatchLog& right) : left_(left), right_(right) {
    result_.packs_differ = left.pack()->digest != right.pack()->digest;
  }

  const LogComparison& result() const { return result_; }
  bool done() const { return result_.divergence && result_.divergence->state; }

  // Two steps or two keyframes, of one tick.
  void take_both(const Entry& left, const Entry& right) {
    const bool hashes_differ = left.rules_version == right.rules_version && left.hash != right.hash;
    Divergence found{left.tick, compare_recorded(left, right, *left_.pack())};
    // An excerpt's first keyframe brings the outcomes of its tick, which another has in the step.
    if (!left.keyframe) found.outcome = first_difference(to_outcomes(left), to_outcomes(right));
    if (!result_.divergence) {
      result_.event = compare_events(left, right);
      if (!result_.event && !hashes_differ && !found.state && !found.outcome) return;
      result_.divergence = {left.tick};
    }
    if (hashes_differ && !found.state && !std::exchange(simulated_, true)) {
      found.state = compare_simulated(left_, right_, left.tick);
    }
    result_.divergence->state = std::move(found.state);
    if (!result_.divergence->outcome) result_.divergence->outcome = std::move(found.outcome);
  }

  void take_one(const Entry& entry, bool on_left) {
    // A log that was resumed has keyframes where another has none.
    if (!entry.keyframe && !result_.lone_tick) result_.lone_tick = {entry.tick, on_left};
  }

 private:
  const MatchLog& left_;
  const MatchLog& right_;
  LogComparison result_;
  bool simulated_ = false;
};

}  // namespace

LogComparison compare(const MatchLog& left, const MatchLog& right) {
  // A step comes before the keyframe of its tick, and a log's end comes last.
  const auto place_of = [](const logfile::Cursor& cursor, bool more) {
    return more ? std::pair{cursor.entry().tick, cursor.entry().keyframe.has_value()}
                : std::pair{never, true};
  };
  Comparer comparer{left, right};
  auto lefts = left.cursor();
  auto rights = right.cursor();
  bool more_left = lefts.advance();
  bool more_right = rights.advance();
  Progress progress{left.index().first_tick(), left.index().last_tick()};
  while ((more_left || more_right) && !comparer.done()) {
    const auto order = place_of(lefts, more_left) <=> place_of(rights, more_right);
    if (std::is_eq(order)) {
      progress.reach(lefts.entry().tick);
      comparer.take_both(lefts.entry(), rights.entry());
    } else {
      comparer.take_one((std::is_lt(order) ? lefts : rights).entry(), std::is_lt(order));
    }
    if (std::is_lteq(order)) more_left = lefts.advance();
    if (std::is_gteq(order)) more_right = rights.advance();
  }
  warn_of(left.flaws(lefts));
  warn_of(right.flaws(rights));
  return comparer.result();
}

}  // namespace fracas::replay
