// The audio device, and the few voices that play on it at once.
#pragma once

#include <memory>

#include "client/view/sound_output.hpp"

namespace fracas {

// Make one for the program, before other threads start. With no audio device it says so once, on
// standard error, and stays silent.
class Speaker : public SoundOutput {
 public:
  Speaker();
  ~Speaker() override;

  [[nodiscard]] bool has_device() const;
  // From 0 to 1.
  void set_volume(float volume);
  void play(const Pack& pack, const Cue& cue) override;
  void stop() override;
  [[nodiscard]] bool is_sounding() const;

 private:
  struct Device;
  std::unique_ptr<Device> device_;
};

}  // namespace fracas
