#include "client/video/video_format.hpp"

#include <algorithm>
#include <array>

#include "client/sound/block.hpp"
#include "shared/base/letter_case.hpp"

namespace fracas::video {
namespace {

static_assert(mixer_rate == 48'000, "the second passes name the rate");

// Players guess at the colours of a video that doesn't name them, and many show only yuv420p.
constexpr auto video_formats = std::to_array<VideoFormat>({
    {.extension = ".mp4",
     .usual_size = {1280, 720},
     .frame_time = Ticks{1},
     .has_sound = true,
     .first_pass = "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 "
                   "-color_primaries bt709 -color_trc bt709 "
                   "-c:v libx264 -preset veryfast -crf 21 -f mp4 FRAMES",
     .second_pass = "-i FRAMES -f s16le -ar 48000 -ac 2 -i EXTRA "
                    "-c:v copy -c:a aac -b:a 160k -movflags +faststart -f mp4 RESULT"},
    {.extension = ".webm",
     .usual_size = {1280, 720},
     .frame_time = Ticks{1},
     .has_sound = true,
     .first_pass = "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 "
                   "-color_primaries bt709 -color_trc bt709 "
                   "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 32 -b:v 0 "
                   "-f webm FRAMES",
     .second_pass = "-i FRAMES -f s16le -ar 48000 -ac 2 -i EXTRA "
                    "-c:v copy -c:a libopus -b:a 128k -f webm RESULT"},
    // A GIF counts in hundredths of a second, which 20 frames a second fit. In a single pass,
    // ffmpeg would hold every frame in memory until it had chosen the colours.
    {.extension = ".gif",
     .usual_size = {640, 360},
     .frame_time = Ticks{3},
     .first_pass = "-c:v ffv1 -f nut FRAMES -vf palettegen -c:v rawvideo -f nut EXTRA",
     .second_pass = "-i FRAMES -i EXTRA "
                    "-lavfi paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle "
                    "-f gif RESULT"},
});

}  // namespace

Result<VideoFormat> format_of(const std::filesystem::path& file) {
  const auto* const format = std::ranges::find(video_formats, lower_case(file.extension().string()),
                                               &VideoFormat::extension);
  if (format != video_formats.end()) return *format;
  return fail("{} must end in .mp4, .webm or .gif", file.string());
}

}  // namespace fracas::video
