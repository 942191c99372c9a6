// A mixer that plays on the system's default audio device.
#pragma once

#include <memory>
#include <thread>

#include "client/sound/mixer.hpp"

namespace fracas {

// Make one for the program, before SDL is used for anything else. With no device it says so once,
// on standard error. A thread of its own opens one whenever there is none, so no frame waits. A
// device that is stuck holds up the program's start and end by a few seconds at most.
class Speaker : public Mixer {
 public:
  Speaker();
  ~Speaker();

  [[nodiscard]] bool has_device() const;

 private:
  class Device;
  std::shared_ptr<Device> device_;  // with the thread, which may have to be left behind
  std::thread keeper_;
};

}  // namespace fracas
