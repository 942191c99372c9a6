// What a frame cost to draw.
#pragma once

#include "shared/base/time.hpp"

namespace fracas {

struct FrameCost {
  int draw_calls = 0;
  int quads = 0;
  Duration in_driver{};  // of `thread_time`, inside the calls that draw with OpenGL
};

}  // namespace fracas
