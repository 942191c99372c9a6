// What a frame cost to draw.
#pragma once

#include <ctime>

#include "shared/base/time.hpp"

namespace fracas {

struct FrameCost {
  int draw_calls = 0;
  int quads = 0;
  Duration in_driver{};  // of `thread_time`, inside the calls that draw with OpenGL
};

// The processor time that this thread has used. Unlike a clock, a busy machine doesn't stretch it.
inline Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

}  // namespace fracas
