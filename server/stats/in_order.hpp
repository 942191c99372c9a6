// Work on several threads, whose results are the same as on one.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace fracas::replay {

// Calls `work(n)` for each n below `count` on that many threads, and `take(result)` on the caller's
// own, in order of n, for as long as that returns true. Only a few results wait at a time.
template <typename Work, typename Take>
void run_in_order(std::size_t count, std::size_t threads, Work work, Take take) {
  using Value = decltype(work(std::size_t{}));
  const std::size_t most_ahead = 8 * threads;
  std::mutex mutex;
  std::condition_variable_any changed;
  std::map<std::size_t, std::future<Value>> begun;  // a future hands on an exception too
  std::size_t next = 0;

  const auto serve = [&](const std::stop_token& stop) {
    while (true) {
      std::unique_lock lock{mutex};
      changed.wait(lock, stop, [&] { return begun.size() < most_ahead; });
      if (stop.stop_requested() || next == count) return;
      std::packaged_task<Value()> task{[&work, number = next] { return work(number); }};
      begun[next++] = task.get_future();
      lock.unlock();
      changed.notify_all();
      task();
    }
  };
  std::vector<std::jthread> workers(std::min(threads, count));
  for (std::jthread& worker : workers) worker = std::jthread{serve};
  for (std::size_t number = 0; number < count; ++number) {
    std::unique_lock lock{mutex};
    changed.wait(lock, [&] { return !begun.empty(); });
    std::future<Value> result = std::move(begun.extract(number).mapped());
    lock.unlock();
    changed.notify_all();
    if (!take(result.get())) break;
  }
  // All at once, or those not yet joined would go on taking work.
  for (std::jthread& worker : workers) worker.request_stop();
}

}  // namespace fracas::replay
