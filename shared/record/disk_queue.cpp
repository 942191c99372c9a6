#include "shared/record/disk_queue.hpp"

#include <algorithm>

#include "shared/platform/files.hpp"

namespace fracas {
namespace {

using logfile::BlockType;
using logfile::Writer;

constexpr std::chrono::milliseconds sync_delay{750};

}  // namespace

DiskQueue::DiskQueue(LogDiskSettings settings)
    : settings_(std::move(settings)),
      writing_thread_([this] { write_all(); }),
      syncing_thread_([this] { sync_all(); }) {}

DiskQueue::~DiskQueue() {
  drain();
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  has_jobs_.notify_one();
  has_unsynced_.notify_one();
  writing_thread_.join();
  syncing_thread_.join();
}

void DiskQueue::offer(const std::shared_ptr<LogTarget>& target, logfile::Block block,
                      std::optional<logfile::LogEnding> ending) {
  const std::size_t bytes = sizeof(Job) + block.bytes.size();
  // A paused log waits until the disk has caught up by half, so that it doesn't stutter.
  std::size_t limit = target->paused ? settings_.queue_bytes / 2 : settings_.queue_bytes;
  if (ending) limit = 2 * settings_.queue_bytes;

  std::unique_lock lock{mutex_};
  const bool has_room = queued_bytes_ <= limit;
  if (has_room) {
    queued_bytes_ += bytes;
    jobs_.push_back({target, std::move(block), ending, bytes, std::chrono::steady_clock::now()});
  }
  lock.unlock();
  if (has_room) {
    has_jobs_.notify_one();
  } else {
    note_loss(target, Error{"the disk is too slow to keep up"}, ending);
  }
}

LogDiskStats DiskQueue::stats() const {
  const std::scoped_lock lock{mutex_};
  return {
      .lag = jobs_.empty() ? Duration{} : std::chrono::steady_clock::now() - jobs_.front().offered,
      .queued_bytes = queued_bytes_,
      .paused_logs = static_cast<std::size_t>(
          std::ranges::count_if(paused_, [](const auto& target) { return !target.expired(); })),
      .written_bytes = written_bytes_,
      .errors = errors_};
}

void DiskQueue::drain() {
  std::unique_lock lock{mutex_};
  ++draining_;
  has_unsynced_.notify_one();
  progressed_.wait(lock, [&] { return jobs_.empty() && unsynced_.empty() && !syncing_; });
  --draining_;
}

void DiskQueue::write_all() {
  std::unique_lock lock{mutex_};
  while (true) {
    has_jobs_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    Job& job = jobs_.front();
    lock.unlock();
    carry_out(job);
    job.target.reset();  // it may close the file, which must not happen under the lock
    lock.lock();
    queued_bytes_ -= job.bytes;
    jobs_.pop_front();
    progressed_.notify_all();
  }
}

void DiskQueue::sync_all() {
  std::unique_lock lock{mutex_};
  while (true) {
    has_unsynced_.wait(lock, [&] { return stopping_ || !unsynced_.empty(); });
    if (unsynced_.empty()) return;
    has_unsynced_.wait_for(lock, sync_delay, [&] { return draining_ > 0; });
    auto files = std::exchange(unsynced_, {});
    syncing_ = true;
    lock.unlock();
    for (const auto& [file, target] : files) {
      if (const auto synced = file->sync(); !synced) note_loss(target, synced.error());
    }
    if (has_new_names_.exchange(false)) sync_folder(settings_.folder);
    files.clear();
    lock.lock();
    syncing_ = false;
    progressed_.notify_all();
  }
}

void DiskQueue::carry_out(Job& job) {
  LogTarget& target = *job.target;
  // A last block is a keyframe, which is worth having even when the steps before it are lost.
  if (target.awaits_segment && job.ending) job.block.type = BlockType::segment;
  if (target.awaits_segment && job.block.type != BlockType::segment) return;

  const auto size = [&] { return target.writer ? target.writer->written() : 0; };
  const std::uint64_t before = size();
  const auto written = write(job);
  written_bytes_ += size() - before;
  target.awaits_segment = !written;
  if (!written) {
    note_loss(job.target, written.error(), job.ending);
    return;
  }
  if (job.block.type == BlockType::segment && !job.ending) note_recovery(job.target);
  if (job.ending) tell(target, LogNotice::Type::closed);
  const std::scoped_lock lock{mutex_};
  if (unsynced_.empty()) has_unsynced_.notify_one();
  unsynced_.try_emplace(target.writer->file(), job.target);
}

Result<> DiskQueue::write(Job& job) {
  LogTarget& target = *job.target;
  // A log's last block may use the reserve: it is small, or else the match resumes from it.
  if (!job.ending || (!target.writer && job.ending != logfile::LogEnding::suspended)) {
    const std::uint64_t free = settings_.free_bytes(settings_.folder);
    if (free < settings_.reserve_bytes) {
      return fail("the disk of {} has {} MiB free, and logs leave {} MiB for other data",
                  settings_.folder.string(), free >> 20, settings_.reserve_bytes >> 20);
    }
  }
  if (!target.writer) {
    auto writer = target.resumed ? Writer::reopen(target.path, *target.resumed)
                                 : Writer::create(target.path, target.header, target.pack->bytes);
    if (!writer) return fail(writer.error());
    target.writer = std::move(*writer);
  }
  Writer& writer = *target.writer;
  const auto restored = writer.restore_if_deleted();
  if (!restored) return fail(restored.error());
  if (*restored) tell(target, LogNotice::Type::restored);
  auto written = writer.write(job.block).and_then([&] { return writer.publish(); });
  if (job.block.type == BlockType::segment || *restored) has_new_names_ = true;
  return written && job.ending ? writer.close(*job.ending) : written;
}

void DiskQueue::note_loss(const std::shared_ptr<LogTarget>& target, const Error& cause,
                          std::optional<logfile::LogEnding> ending) {
  ++errors_;
  target->lost = true;
  if (ending) {
    const bool suspends = ending == logfile::LogEnding::suspended;
    tell(*target, suspends ? LogNotice::Type::unsuspended : LogNotice::Type::unfinished,
         cause.message);
    return;
  }
  {
    const std::scoped_lock lock{mutex_};
    if (target->paused.exchange(true)) return;
    std::erase_if(paused_, [](const auto& other) { return other.expired(); });
    paused_.insert(target);
  }
  tell(*target, LogNotice::Type::paused, cause.message);
}

void DiskQueue::note_recovery(const std::shared_ptr<LogTarget>& target) {
  {
    const std::scoped_lock lock{mutex_};
    if (target->lost || !target->paused.exchange(false)) return;
    paused_.erase(target);
  }
  tell(*target, LogNotice::Type::resumed);
}

void DiskQueue::tell(const LogTarget& target, LogNotice::Type type, std::string cause) const {
  settings_.notify({type, target.header.room, target.path, std::move(cause)});
}

}  // namespace fracas
