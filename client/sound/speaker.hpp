// A mixer that plays on the system's default audio device.
#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "client/sound/mixer.hpp"

namespace fracas {

// Make one for the program, before SDL is used for anything else. With no device it says so once,
// on standard error. A thread of its own opens one whenever there is none, so no frame waits.
class Speaker : public SoundOutput {
 public:
  Speaker();

  [[nodiscard]] bool has_device() const { return has_device_; }

 private:
  void keep_device_open(const std::stop_token& quitting, std::promise<void> first_try);

  std::atomic<bool> has_device_ = false;
  std::jthread keeper_;
};

}  // namespace fracas
