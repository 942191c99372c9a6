// What the standard library and Asio leave out of signals.
#pragma once

#include <chrono>
#include <span>

namespace fracas {

// What `kill -HUP` sends.
extern const int hangup_signal;

// For the calling thread, and for those that it starts from then on.
void set_signals_blocked(std::span<const int> signals, bool blocked);

// Makes a closed pipe and a file at its size limit errors for the write, and no reason to die.
void survive_failed_writes();

// Ends the process with status 1 after that time, whatever is stuck.
void exit_within(std::chrono::seconds time);

// One at a time. While it lives, a thread that crashes calls `last_act` in its signal handler.
class CrashHook {
 public:
  explicit CrashHook(void (*last_act)());
  CrashHook(const CrashHook&) = delete;
  CrashHook& operator=(const CrashHook&) = delete;
  ~CrashHook();
};

}  // namespace fracas
