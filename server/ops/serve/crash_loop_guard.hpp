// Keeps a match that brings the server down from doing so at every start, and spares the others.
// Resumed matches are watched for a while. If the server dies meanwhile, the next start gives
// strikes to those that may have caused it:
//
//   a crash within a match's turn        `strikes_for_a_crash` to that match
//   a kill while a match's turn stalled  one to that match: it may have hung, or eaten the memory
//   a crash outside all turns            one to each, which any further play wipes out
//   any other kill                       none
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/ops/serve/watch.hpp"
#include "server/ops/store/store.hpp"
#include "shared/base/time.hpp"
#include "shared/platform/signals.hpp"

namespace fracas {

inline constexpr std::chrono::seconds crash_loop_guard_time{90};
// A turn that lasts from one look to the next has stalled.
inline constexpr std::chrono::milliseconds stall_look_interval{50};
inline constexpr std::int64_t strikes_for_a_crash = 3;
inline constexpr std::int64_t strikes_to_give_up = 6;

// Files in the data folder, by which a server that dies tells the next. Each has rooms' names, one
// to a line.
inline constexpr auto crash_note_name = "crashed";
inline constexpr auto stall_note_name = "stalled";

// For a thread that is about to end the process by other means than a crash's signal.
void blame_this_threads_room();

// One at a time in a process, for it handles the signals of a crash while it lives.
class CrashLoopGuard {
 public:
  CrashLoopGuard(Store& store, const std::filesystem::path& data);
  CrashLoopGuard(const CrashLoopGuard&) = delete;
  CrashLoopGuard& operator=(const CrashLoopGuard&) = delete;
  // Clears the matches' records.
  ~CrashLoopGuard();

  // The watch for all work on the match, restoring it included. Null if it is to be given up.
  [[nodiscard]] std::shared_ptr<RoomWatch> admit(const std::string& room,
                                                 const std::filesystem::path& log, Tick reached);

 private:
  struct Watched {
    std::shared_ptr<RoomWatch> watch;
    std::uint64_t seen_changes = 0;
  };

  void note_stalls(const std::stop_token& stop);
  std::string look_for_stalls();

  Store& store_;
  std::filesystem::path stall_note_;
  std::optional<CrashHook> hook_;
  std::mutex watched_mutex_;
  std::vector<Watched> watched_;
  std::jthread lookout_;
};

}  // namespace fracas
