#include "client/sound/recording.hpp"

#include <sndfile.h>

#include "shared/base/diagnostics.hpp"
#include "shared/platform/art_file.hpp"

namespace fracas {
namespace {

constexpr sf_count_t longest_recording = 1 << 24;  // samples of each channel

SharedRecording read_recording(const std::string& name, int channels) {
  const std::string path = art_file(name).string();
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file{sf_open(path.c_str(), SFM_READ, &info),
                                                         sf_close};
  if (file && info.channels == channels && info.frames > 0 && info.frames <= longest_recording) {
    Recording recording{info.samplerate};
    recording.samples.resize(static_cast<std::size_t>(info.frames * channels));
    if (sf_readf_short(file.get(), recording.samples.data(), info.frames) == info.frames) {
      return std::make_shared<Recording>(std::move(recording));
    }
  }
  diagnostic(Severity::warning, {}, "{} is missing or damaged, so it stays silent", path);
  return nullptr;
}

}  // namespace

SharedRecording read_game_sound(std::string_view name) {
  return read_recording(fmt::format("sounds/{}.wav", name), 1);
}

SharedRecording read_track(std::string_view name) {
  return read_recording(fmt::format("music/{}.ogg", name), 2);
}

}  // namespace fracas
