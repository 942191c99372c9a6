// What a server remembers across restarts, in SQLite: bans, mutes, roles, recent visits, rooms and
// their evenings, who owns which character, results, the leaderboard and best times. The headers
// beside this one have the rows.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <type_traits>
#include <vector>

#include "server/database/database.hpp"

namespace fracas {

// While the disk fails, writes past these are dropped and counted.
inline constexpr std::size_t most_waiting_writes = 65'536;

class Store {
 public:
  using Write = std::function<Result<>(Database&)>;

  // Brings an older schema up to date, and refuses a newer one. With an empty path it remembers
  // nothing past its own life.
  [[nodiscard]] static Result<std::unique_ptr<Store>> open(const std::filesystem::path& file);
  explicit Store(Database database);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  // Runs `work` on the calling thread, after all that was given to `later`. It waits for the disk.
  template <typename Work, typename... Arguments>
  [[nodiscard]] auto now(Work work, const Arguments&... arguments) {
    const std::scoped_lock lock{database_mutex_};
    std::ignore = write_waiting();
    return work(database_, arguments...);
  }

  // Never waits for the disk, so a tick may call it. A write that fails is tried again.
  template <typename Work, typename... Arguments>
  void later(Work work, Arguments... arguments) {
    enqueue([work = std::move(work), ... held = std::move(arguments)](Database& database) {
      return work(database, held...);
    });
  }

  // Waits until all that was given to `later` is on the disk, or has failed for now.
  [[nodiscard]] Result<> flush();

  std::uint64_t errors() const { return errors_; }
  bool is_failing() const { return failing_; }

 private:
  void enqueue(Write write);
  void write_until_stopped(const std::stop_token& stop);
  Result<> restore_if_deleted();
  Result<> write_waiting();

  std::mutex database_mutex_;
  Database database_;
  std::mutex queue_mutex_;
  std::condition_variable_any queued_;
  std::vector<Write> queue_;
  std::atomic<std::uint64_t> errors_ = 0;
  std::atomic<bool> failing_ = false;
  std::jthread writer_;
};

}  // namespace fracas
