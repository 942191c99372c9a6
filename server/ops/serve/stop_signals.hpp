// The signals that steer a server. They come on a thread of their own, so that one which asks for a
// stop ends the process whatever else is blocked.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "shared/transport/loop.hpp"

namespace fracas {

// Within the 10 s that Docker allows.
inline constexpr std::chrono::seconds time_to_stop{8};

// Make it before any other thread.
class StopSignals {
 public:
  // `heard` is called on that thread, and must not block.
  explicit StopSignals(std::function<void(int signal)> heard);
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals() { loop_.stop(); }

  // The last signal asked for something else than a stop after all.
  void carry_on() {
    loop_.post([this] { ++pardons_; });
  }

 private:
  void start_countdown();

  Loop loop_;
  int pardons_ = 0;
  std::jthread thread_;
};

}  // namespace fracas
