#include "shared/media/sound_file.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <numeric>
#include <utility>

#include <sndfile.h>

#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

// The decoder also takes formats that have no signature, and would pass any file off as one.
bool is_sound(std::string_view bytes) {
  return bytes.starts_with("RIFF") || bytes.starts_with("OggS") || bytes.starts_with("fLaC");
}

// A file in memory, as libsndfile reads one.
struct SoundBytes {
  std::string_view bytes;
  sf_count_t at = 0;

  static SoundBytes& of(void* self) { return *static_cast<SoundBytes*>(self); }
  static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).at; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    if (whence != SEEK_SET) offset += whence == SEEK_CUR ? tell(self) : length(self);
    return of(self).at = std::clamp<sf_count_t>(offset, 0, length(self));
  }
  static sf_count_t read(void* into, sf_count_t count, void* self) {
    const auto copied = static_cast<sf_count_t>(
        of(self).bytes.copy(static_cast<char*>(into), static_cast<std::size_t>(count),
                            static_cast<std::size_t>(tell(self))));
    of(self).at += copied;
    return copied;
  }
};

// Stops just past the limit: a header's count of frames can't be trusted.
std::vector<std::int16_t> read_as_mono(SNDFILE& sound, int channels) {
  constexpr int batch = 1024;
  std::vector<std::int16_t> samples;
  std::vector<float> frames(static_cast<std::size_t>(batch * channels));
  while (samples.size() <= max_sound_samples) {
    const sf_count_t count = sf_readf_float(&sound, frames.data(), batch);
    if (count <= 0) break;
    for (auto frame = frames.begin(); frame != frames.begin() + count * channels;
         frame += channels) {
      const double level = std::accumulate(frame, frame + channels, 0.0) / channels;
      samples.push_back(
          static_cast<std::int16_t>(std::lround(std::clamp(level * 32768, -32768.0, 32767.0))));
    }
  }
  return samples;
}

}  // namespace

Result<MonoSound> decode_samples(std::string_view bytes, const std::filesystem::path& file) {
  if (!is_sound(bytes)) return fail("{} is not a WAV, Ogg or FLAC sound", file.string());
  SoundBytes source{bytes};
  SF_VIRTUAL_IO access{SoundBytes::length, SoundBytes::seek, SoundBytes::read, nullptr,
                       SoundBytes::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> decoder{
      sf_open_virtual(&access, SFM_READ, &info, &source), sf_close};
  if (!decoder) return fail("the sound {} is damaged: {}", file.string(), sf_strerror(nullptr));
  if (std::cmp_less(info.samplerate, min_sample_rate) ||
      std::cmp_greater(info.samplerate, max_sample_rate)) {
    return fail("the sound {} has a sample rate of {} Hz, which must be from {} to {}",
                file.string(), info.samplerate, min_sample_rate, max_sample_rate);
  }
  if (info.channels > max_sound_channels) {
    return fail("the sound {} has {} channels, and the limit is {}", file.string(), info.channels,
                max_sound_channels);
  }
  MonoSound sound{static_cast<std::uint32_t>(info.samplerate),
                  read_as_mono(*decoder, info.channels)};
  if (sound.samples.empty() || sound.samples.size() > max_sound_samples) {
    return fail("the sound {} must have from 1 to {} samples", file.string(), max_sound_samples);
  }
  return sound;
}

}  // namespace fracas
