// Plays a pack's sounds into memory, by the clock of a video and with no audio device.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "client/view/sound_output.hpp"
#include "shared/base/time.hpp"

namespace fracas::video {

inline constexpr int mixer_rate = 48'000;  // samples a second, on each side

// For one pack.
class Mixer : public SoundOutput {
 public:
  void play(const Pack& pack, const Cue& cue) override;
  void stop() override { voices_.clear(); }

  // The sound of the next stretch of time: left and right in turn.
  [[nodiscard]] std::vector<std::int16_t> mix(Ticks time);

 private:
  struct Voice {
    const std::vector<std::int16_t>* samples = nullptr;
    double place = 0;
    double step = 0;
    double left = 0;  // gains
    double right = 0;

    // What would be missed if it were cut off now.
    double worth() const;
  };

  std::map<std::size_t, std::vector<std::int16_t>> unpacked_;
  std::vector<Voice> voices_;
};

}  // namespace fracas::video
