// Blocks on their way to the disk. One thread writes them and another syncs, since a sync can take
// far longer than a block may wait.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "shared/log/writer.hpp"
#include "shared/record/log_disk.hpp"

namespace fracas {

// One log, shared by its recorder and the queue's threads.
struct LogTarget {
  std::filesystem::path path;
  logfile::Header header;
  SharedPack pack;
  std::optional<logfile::Index> resumed;  // of the file to append to; else a new one is made

  // A block was lost. The recorder clears this when it offers a new segment.
  std::atomic<bool> lost = false;
  std::atomic<bool> paused = false;  // as the operator was last told

  // The writing thread's own.
  std::optional<logfile::Writer> writer;
  bool awaits_segment = true;
};

class DiskQueue {
 public:
  explicit DiskQueue(LogDiskSettings settings);
  DiskQueue(const DiskQueue&) = delete;
  DiskQueue& operator=(const DiskQueue&) = delete;
  ~DiskQueue();

  const std::filesystem::path& folder() const { return settings_.folder; }

  // The block is lost if too much is waiting. A log's last one comes with its ending, and is given
  // more room.
  void offer(const std::shared_ptr<LogTarget>& target, logfile::Block block,
             std::optional<logfile::LogEnding> ending);

  LogDiskStats stats() const;
  void drain();

 private:
  struct Job {
    std::shared_ptr<LogTarget> target;
    logfile::Block block;
    std::optional<logfile::LogEnding> ending;
    std::size_t bytes = 0;
    Instant offered;
  };

  void write_all();
  void sync_all();
  void carry_out(Job& job);
  Result<> write(Job& job);
  void note_loss(const std::shared_ptr<LogTarget>& target, const Error& cause,
                 std::optional<logfile::LogEnding> ending = {});
  void note_recovery(const std::shared_ptr<LogTarget>& target);
  void tell(const LogTarget& target, LogNotice::Type type, std::string cause = {}) const;

  const LogDiskSettings settings_;
  mutable std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::condition_variable has_unsynced_;
  std::condition_variable progressed_;
  std::deque<Job> jobs_;  // the first stays while it is carried out
  std::size_t queued_bytes_ = 0;
  std::map<std::shared_ptr<const File>, std::shared_ptr<LogTarget>> unsynced_;
  std::set<std::weak_ptr<LogTarget>, std::owner_less<>> paused_;
  bool syncing_ = false;
  int draining_ = 0;
  bool stopping_ = false;
  std::atomic<bool> has_new_names_ = false;
  std::atomic<std::uint64_t> written_bytes_ = 0;
  std::atomic<std::uint64_t> errors_ = 0;
  std::thread writing_thread_;
  std::thread syncing_thread_;
};

}  // namespace fracas
