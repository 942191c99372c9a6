// Calls each awake room 60 times a second, on as many threads as there are cores.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "server/net/stats.hpp"

namespace fracas {

// A room that is further behind than this gives those ticks up, and its match runs slow.
inline constexpr Ticks most_ticks_to_catch_up{6};

class Ticking {
 public:
  virtual ~Ticking() = default;
  // Returns whether it wants another tick.
  virtual bool tick(Instant now, Duration behind) = 0;
};

// All rooms fall due at the same moments, and a free thread takes the one that has waited longest.
// So a thread wakes once a tick however many rooms it serves, a heavy room holds up no light one,
// and with no room awake no thread wakes at all.
class Ticker {
 public:
  explicit Ticker(std::size_t threads);
  ~Ticker();

  // Gives a room ticks, from the next one until it wants no more. Any thread may call it.
  void wake(const std::shared_ptr<Ticking>& room);

  [[nodiscard]] TickStats stats() const;

 private:
  // Since the clock's start; 64 bits, unlike a match's.
  using LongTicks = std::chrono::duration<std::int64_t, Ticks::period>;

  struct Awake {
    LongTicks due{};
    bool roused = false;  // since its last tick began
  };

  void work(std::size_t rank);
  void tick_first(std::unique_lock<std::mutex>& lock, Instant now);
  LongTicks account(LongTicks due, Instant began, Instant ended);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<const Ticking*, Awake> awake_;
  std::multimap<LongTicks, std::shared_ptr<Ticking>> queue_;  // the awake that aren't ticking now
  TickStats stats_;
  bool stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace fracas
