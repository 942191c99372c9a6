// The gamepads that are plugged in. SDL knows which of each model's numbers is which button, and
// leaves out the devices that it has no such mapping for.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "client/screens/input/control.hpp"

namespace fracas::screens {

// Never used again once its pad is unplugged.
enum class PadId : int {};

struct PadEvent {
  PadId pad{};
  Control control;     // none if the pad was unplugged
  float position = 0;  // 1 is fully pressed, and -1 is a stick pushed the other way
  Control numbered;    // the same button by the pad's own number, if a file could call it so
};

struct PadInfo {
  PadId id{};
  std::string name;
  PadFamily family = PadFamily::xbox_360;
};

class Gamepads {
 public:
  // If SDL can't start, it says so, and there are none.
  Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;
  ~Gamepads();

  // What has changed since the last call. A new pad begins with the position of every control.
  [[nodiscard]] std::vector<PadEvent> poll();
  // In the order of their coming.
  const std::vector<PadInfo>& plugged_in() const { return plugged_in_; }

 private:
  void open(int device, std::vector<PadEvent>& events);
  void close(PadId pad, std::vector<PadEvent>& events);

  std::vector<PadInfo> plugged_in_;
  bool started_ = false;
};

// `strength` is from 0 to 1. A pad that has no motors, or has gone, does nothing.
void rumble_pad(PadId pad, float strength, std::chrono::milliseconds duration);

}  // namespace fracas::screens
