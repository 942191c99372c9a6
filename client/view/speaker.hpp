// The audio device, and the few voices that play on it at once.
#pragma once

#include <cstddef>
#include <memory>

#include "shared/pack/pack.hpp"

namespace fracas {

// A further sound replaces the one that would be missed least, or is dropped.
inline constexpr std::size_t max_voices = 16;

// One sound to start now.
struct Cue {
  std::size_t sample = 0;  // its place among the pack's samples
  float loudness = 1;      // 0 to 1
  float pan = 0;           // -1 is left, 1 is right
  float pitch = 1;
};

// Make one for the program, before other threads start. With no audio device it says so once, on
// standard error, and stays silent.
class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  [[nodiscard]] bool has_device() const;
  // From 0 to 1.
  void set_volume(float volume);
  void play(const Pack& pack, const Cue& cue);
  // A pack's sound may last for minutes.
  void stop();
  [[nodiscard]] bool is_sounding() const;

 private:
  struct Device;
  std::unique_ptr<Device> device_;
};

}  // namespace fracas
