// Shows which room a thread is working for, so that a crash or a stall can be laid at one door.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <utility>

namespace fracas {

class RoomWatch {
 public:
  explicit RoomWatch(std::string room) : room_{std::move(room)} {}

  // Around each piece of the room's work, on the thread that does it.
  void begin_turn() {
    current = this;
    ++changes_;
  }
  void end_turn() {
    ++changes_;
    current = nullptr;
  }

  const std::string& room() const { return room_; }
  // Any thread may ask. It is odd during a turn, and new for each.
  std::uint64_t changes() const { return changes_; }
  // Null outside a turn. A signal handler may ask.
  static const RoomWatch* on_this_thread() { return current; }

 private:
  static inline thread_local const RoomWatch* current = nullptr;

  std::string room_;
  std::atomic<std::uint64_t> changes_ = 0;
};

}  // namespace fracas
