#include "client/replay/reel.hpp"

#include <algorithm>

#include "shared/record/translate.hpp"

namespace fracas {
namespace {

constexpr Ticks checkpoint_interval = std::chrono::seconds{1};

}  // namespace

Outcomes Reel::wind_to(Tick tick) {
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

void Reel::restart_for(Tick tick) {
  const std::size_t chapter = log_->index().chapter_at(tick);
  const auto later = std::ranges::upper_bound(
      checkpoints_, tick, {}, [](const Rerun& rerun) { return rerun.moment().tick; });
  ahead_.clear();
  before_.reset();
  if (later != checkpoints_.begin() && std::prev(later)->cursor().chapter() == chapter) {
    rerun_ = *std::prev(later);
    reached_ = rerun_.moment().tick;
    after_ = logged_tick_of(rerun_);
  } else {
    rerun_ = {log_->pack(), log_->cursor(chapter)};
    reached_.reset();
    after_ = next_for(Tick{});
  }
}

// The next that can be drawn. It skips most of those before `tick`, as they won't be.
std::optional<LoggedTick> Reel::next_for(Tick tick) {
  bool gap = false;
  while (rerun_.advance()) {
    const logfile::Moment& moment = rerun_.moment();
    if (std::exchange(reached_, moment.tick) == moment.tick) continue;
    gap = gap || moment.keyframe.has_value();
    const bool near = tick - moment.tick < longest_play_step;
    if (near) std::ranges::move(to_outcomes(moment), std::back_inserter(ahead_));
    keep_checkpoint();
    if (gap || (near && moment.has_view()) || (rerun_.world() && moment.tick >= tick)) {
      LoggedTick logged = logged_tick_of(rerun_);
      logged.after_gap = gap;
      return logged;
    }
  }
  return std::nullopt;
}

void Reel::keep_checkpoint() {
  const Tick tick = rerun_.moment().tick;
  if (!rerun_.world() || tick.number % checkpoint_interval.count() != 0) return;
  if (!checkpoints_.empty() &&
      checkpoints_.back().cursor().chapter() != rerun_.cursor().chapter()) {
    checkpoints_.clear();
  }
  if (checkpoints_.empty() || checkpoints_.back().moment().tick < tick)
    checkpoints_.push_back(rerun_);
}

}  // namespace fracas
