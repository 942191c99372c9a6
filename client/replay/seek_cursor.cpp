#include "client/replay/seek_cursor.hpp"

#include <algorithm>

#include "shared/record/translate.hpp"

namespace fracas {
namespace {

constexpr Ticks checkpoint_interval = std::chrono::seconds{1};
// Enough for the chapters that writers make. Each holds a world.
constexpr std::size_t max_checkpoints = 12;

}  // namespace

Outcomes SeekCursor::wind_to(Tick tick) {
  const std::optional<Tick> from = std::exchange(sought_, tick);
  const bool forward = from && *from <= tick;
  const bool playing = forward && tick - *from <= longest_play_step;
  const bool on_the_way = forward && log_->index().chapter_at(tick) == rerun_.cursor().chapter();
  if (!playing && !on_the_way) restart_for(tick);
  while (after_ && (after_->tick() <= tick || !before_)) {
    before_ = std::exchange(after_, next_for(tick));
  }

  const auto unplayed = std::ranges::upper_bound(ahead_, tick, {}, &Outcome::tick);
  Outcomes played;
  if (playing) played.assign(ahead_.begin(), unplayed);
  ahead_.erase(ahead_.begin(), unplayed);
  return played;
}

std::optional<SeekCursor::Gap> SeekCursor::gap() const {
  if (!after_ || !after_->gap_since || *after_->gap_since >= *sought_) return std::nullopt;
  return Gap{*after_->gap_since, after_->tick()};
}

void SeekCursor::restart_for(Tick tick) {
  std::size_t chapter = log_->index().chapter_at(tick);
  const auto later = std::ranges::upper_bound(
      checkpoints_, tick, {}, [](const Rerun& rerun) { return rerun.entry().tick; });
  ahead_.clear();
  before_.reset();
  if (later != checkpoints_.begin() && std::prev(later)->cursor().chapter() == chapter) {
    rerun_ = *std::prev(later);
    reached_ = rerun_.entry().tick;
    after_ = logged_tick_of(rerun_);
  } else {
    // A keyframe shares its tick with the end of the chapter before, which serves if it is damaged.
    while (chapter > 0 && !log_->cursor_within(chapter).advance()) --chapter;
    rerun_ = {log_->pack(), log_->cursor(chapter)};
    reached_.reset();
    after_ = next_for(Tick{});
  }
}

// The next that can be drawn. It skips most of those before `tick`, as they won't be.
std::optional<LoggedTick> SeekCursor::next_for(Tick tick) {
  while (rerun_.advance()) {
    const logfile::Entry& entry = rerun_.entry();
    const std::optional<Tick> previous = std::exchange(reached_, entry.tick);
    if (previous == entry.tick) continue;
    const bool gap = entry.keyframe.has_value();
    const bool near = tick - entry.tick < longest_play_step;
    if (near) keep_outcomes(entry);
    keep_checkpoint();
    if (gap || (near && entry.has_view()) || (rerun_.world() && entry.tick >= tick)) {
      LoggedTick logged = logged_tick_of(rerun_);
      if (gap) logged.gap_since = previous;
      return logged;
    }
  }
  return std::nullopt;
}

void SeekCursor::keep_outcomes(const logfile::Entry& entry) {
  const std::size_t count = std::min(entry.reports.size(), max_outcomes_ahead - ahead_.size());
  std::ranges::move(to_outcomes(std::span{entry.reports}.first(count), entry.texts, entry.tick),
                    std::back_inserter(ahead_));
}

void SeekCursor::keep_checkpoint() {
  const Tick tick = rerun_.entry().tick;
  if (!rerun_.world() || tick.number % checkpoint_interval.count() != 0) return;
  if (!checkpoints_.empty() &&
      checkpoints_.back().cursor().chapter() != rerun_.cursor().chapter()) {
    checkpoints_.clear();
  }
  const bool is_new = checkpoints_.empty() || checkpoints_.back().entry().tick < tick;
  if (is_new && checkpoints_.size() < max_checkpoints) checkpoints_.push_back(rerun_);
}

}  // namespace fracas
