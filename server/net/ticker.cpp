#include "server/net/ticker.hpp"

#include <algorithm>

namespace fracas {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

Instant moment_of(auto ticks) { return Instant{std::chrono::ceil<Duration>(ticks)}; }

}  // namespace

Ticker::Ticker(std::size_t threads) {
  for (std::size_t rank = 0; rank < threads; ++rank)
    threads_.emplace_back(&Ticker::work, this, rank);
}

Ticker::~Ticker() {
  const std::scoped_lock lock{mutex_};
  stopping_ = true;
  changed_.notify_all();
}

void Ticker::wake(const std::shared_ptr<Ticking>& room) {
  const auto next = std::chrono::ceil<LongTicks>(Clock::now().time_since_epoch());
  const std::scoped_lock lock{mutex_};
  const auto [entry, was_asleep] = awake_.try_emplace(room.get(), Awake{next});
  entry->second.roused = true;
  if (!was_asleep) return;
  queue_.emplace(next, room);
  changed_.notify_all();
}

void Ticker::work(std::size_t rank) {
  std::unique_lock lock{mutex_};
  while (!stopping_) {
    const Instant now = Clock::now();
    if (rank >= awake_.size()) {
      changed_.wait(lock);
    } else if (queue_.empty()) {
      changed_.wait_for(lock, Ticks{1});
    } else if (const Instant due = moment_of(queue_.begin()->first); due > now) {
      changed_.wait_until(lock, due);
    } else {
      tick_first(lock, now);
    }
  }
}

void Ticker::tick_first(std::unique_lock<std::mutex>& lock, Instant now) {
  auto turn = queue_.extract(queue_.begin());
  Ticking& room = *turn.mapped();
  Awake& state = awake_.at(&room);
  state.roused = false;

  lock.unlock();
  const bool wants_more = room.tick(now, now - moment_of(turn.key()));
  const Instant ended = Clock::now();
  lock.lock();

  state.due = turn.key() = account(turn.key(), now, ended);
  if (wants_more || state.roused) {
    queue_.insert(std::move(turn));
  } else {
    awake_.erase(&room);
  }
}

// Returns when the next tick is due.
Ticker::LongTicks Ticker::account(LongTicks due, Instant began, Instant ended) {
  const double seconds = Seconds{ended - began}.count();
  const auto bucket =
      std::ranges::lower_bound(tick_seconds_bounds, seconds) - tick_seconds_bounds.begin();
  ++stats_.buckets[static_cast<std::size_t>(bucket)];
  stats_.seconds += seconds;

  const LongTicks next = due + LongTicks{1};
  const auto present = std::chrono::floor<LongTicks>(ended.time_since_epoch());
  if (present >= next) ++stats_.late;
  const LongTicks given_up =
      std::max<LongTicks>(present - most_ticks_to_catch_up - next, LongTicks{0});
  stats_.skipped += static_cast<std::uint64_t>(given_up.count());
  return next + given_up;
}

TickStats Ticker::stats() const {
  const Instant now = Clock::now();
  const std::scoped_lock lock{mutex_};
  TickStats stats = stats_;
  stats.awake_rooms = awake_.size();
  for (const auto& [room, state] : awake_) {
    stats.overdue = std::max(stats.overdue, now - moment_of(state.due));
  }
  return stats;
}

}  // namespace fracas
