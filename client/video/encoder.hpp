// Makes a video file of frames and sound, through the ffmpeg program.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "client/video/subprocess.hpp"
#include "client/video/video_format.hpp"
#include "shared/platform/file_draft.hpp"

namespace fracas::video {

// Fails with the way to get it.
[[nodiscard]] Result<std::filesystem::path> find_ffmpeg();

// The file appears, or is replaced, only when `finish` succeeds. Errors give the cause alone.
class Encoder {
 public:
  [[nodiscard]] static Result<Encoder> start(const std::filesystem::path& file,
                                             const VideoFormat& format, FrameSize size,
                                             Subprocess::GoesOn goes_on);

  // Four bytes a pixel from the top left, and the mixer's sound of that frame's time.
  [[nodiscard]] Result<> add(std::span<const std::uint8_t> pixels,
                             std::span<const std::int16_t> sound);
  [[nodiscard]] Result<> finish();

 private:
  struct Drafts {
    FileDraft frames;
    FileDraft extra;
    FileDraft result;
  };

  Encoder(const VideoFormat& format, Drafts drafts, Subprocess::GoesOn goes_on);
  Result<> start_pass(std::string_view arguments);

  VideoFormat format_;
  Drafts drafts_;
  File sound_;
  Subprocess::GoesOn goes_on_;
  std::optional<Subprocess> ffmpeg_;  // last, so that it has ended before its files are removed
};

}  // namespace fracas::video
