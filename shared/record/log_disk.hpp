// The server's recorders, and the threads that write for all of them so that no tick waits for a
// disk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "shared/record/recorder.hpp"
#include "shared/record/recovery.hpp"

namespace fracas {

// What a user may still write on the file system of `folder`.
[[nodiscard]] std::uint64_t free_bytes_in(const std::filesystem::path& folder);

struct LogNotice {
  enum class Type {
    paused,       // recording stopped, for the `cause` given
    resumed,      // it goes on after a gap
    closed,       // the file is whole, and may be handed out
    restored,     // it was deleted while it was written, and is back in full
    unfinished,   // the match has ended, and its end could not be written
    unsuspended,  // the server stops, and where the match stands could not be written
  };
  Type type = Type::closed;
  std::string room;
  std::filesystem::path path;
  std::string cause;
};

struct LogDiskSettings {
  std::filesystem::path folder;  // made if it is missing
  // Recording pauses while less is free, so that bans and results can still be saved.
  std::uint64_t reserve_bytes = std::uint64_t{64} << 20;
  // It also pauses while more than this waits for a slow disk.
  std::size_t queue_bytes = std::size_t{32} << 20;
  // Called from any thread; it must not block.
  std::function<void(const LogNotice&)> notify = [](const LogNotice& /*notice*/) {};
  std::function<std::uint64_t(const std::filesystem::path&)> free_bytes = free_bytes_in;
};

struct LogDiskStats {
  Duration lag{};  // how long the oldest block that isn't written has waited
  std::size_t queued_bytes = 0;
  std::size_t paused_logs = 0;
  // Since the start.
  std::uint64_t written_bytes = 0;
  std::uint64_t errors = 0;
};

// It must outlive its recorders. Going away, it first writes and syncs all that it was given.
class LogDisk {
 public:
  explicit LogDisk(LogDiskSettings settings);
  LogDisk(const LogDisk&) = delete;
  LogDisk& operator=(const LogDisk&) = delete;
  ~LogDisk();

  // A room's recorder. Its `resume` appends to `unfinished`.
  [[nodiscard]] std::unique_ptr<Recorder> recorder(LogOrigin origin,
                                                   std::optional<UnfinishedLog> unfinished = {});

  [[nodiscard]] LogDiskStats stats() const;

  // Waits until all that it was given is on the disk, or has been dropped.
  void drain();

 private:
  std::unique_ptr<class DiskQueue> queue_;
};

}  // namespace fracas
