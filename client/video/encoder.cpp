#include "client/video/encoder.hpp"

#include <bit>
#include <map>
#include <sstream>
#include <utility>

#include "shared/platform/signals.hpp"

namespace fracas::video {
namespace {

static_assert(std::endian::native == std::endian::little, "ffmpeg is told so of the sound");

template <typename Number>
std::string_view raw_bytes(std::span<const Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

// Its first line names the cause, and the others what followed from that.
Error ffmpeg_failure(const Error& error) {
  return {"ffmpeg failed: " + error.message.substr(0, error.message.find('\n'))};
}

}  // namespace

Result<std::filesystem::path> find_ffmpeg() {
  if (auto program = find_program("ffmpeg")) return *program;
  return fail(
      "videos need the ffmpeg program; install it with 'sudo apt install ffmpeg', or from "
      "https://ffmpeg.org/download.html");
}

Result<Encoder> Encoder::start(const std::filesystem::path& file, const VideoFormat& format,
                               FrameSize size, Subprocess::GoesOn goes_on) {
  survive_failed_writes();
  auto frames = FileDraft::begin(file);
  auto extra = FileDraft::begin(file);
  auto result = FileDraft::begin(file);
  for (const auto* draft : {&frames, &extra, &result}) {
    if (!*draft) return fail(draft->error());
  }
  Encoder encoder{
      format, {std::move(*frames), std::move(*extra), std::move(*result)}, std::move(goes_on)};
  const auto started = encoder.start_pass(fmt::format(
      "-f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {}/{} -i pipe:0 {}", size.width,
      size.height, ticks_per_second, format.frame_time.count(), format.first_pass));
  if (!started) return fail(started.error());
  return encoder;
}

Encoder::Encoder(const VideoFormat& format, Drafts drafts, Subprocess::GoesOn goes_on)
    : format_(format),
      drafts_(std::move(drafts)),
      sound_(drafts_.extra.take_file()),
      goes_on_(std::move(goes_on)) {}

Result<> Encoder::add(std::span<const std::uint8_t> pixels, std::span<const std::int16_t> sound) {
  auto fed = ffmpeg_->feed(raw_bytes(pixels), goes_on_).map_error(ffmpeg_failure);
  return fed && format_.has_sound ? sound_.append(raw_bytes(sound)) : fed;
}

Result<> Encoder::finish() {
  const auto finish_pass = [&] { return ffmpeg_->finish(goes_on_).map_error(ffmpeg_failure); };
  return finish_pass()
      .and_then([&] { return start_pass(format_.second_pass); })
      .and_then(finish_pass)
      .and_then([&] { return drafts_.result.take_file().sync(); })
      .and_then([&] { return drafts_.result.publish(); });
}

Result<> Encoder::start_pass(std::string_view arguments) {
  const auto program = find_ffmpeg();
  if (!program) return fail(program.error());
  // The drafts' paths are absolute, so ffmpeg takes none for an option or a protocol.
  const std::map<std::string, std::string> files{{"FRAMES", drafts_.frames.path().string()},
                                                 {"EXTRA", drafts_.extra.path().string()},
                                                 {"RESULT", drafts_.result.path().string()}};
  std::vector<std::string> words{"-nostdin", "-loglevel", "error", "-xerror", "-y"};
  std::istringstream stream{std::string{arguments}};
  for (std::string word; stream >> word;) {
    words.push_back(files.contains(word) ? files.at(word) : word);
  }
  auto started = Subprocess::start(*program, std::move(words));
  if (!started) return fail(ffmpeg_failure(started.error()));
  ffmpeg_.emplace(std::move(*started));
  return {};
}

}  // namespace fracas::video
