#include "client/video/render.hpp"

#include <algorithm>
#include <set>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <fmt/ranges.h>

#include "client/replay/playback.hpp"
#include "client/sound/mixer.hpp"
#include "client/video/encoder.hpp"
#include "client/view/match_view.hpp"
#include "client/view/palette.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/display.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/match_log.hpp"

namespace fracas::video {
namespace {

constexpr std::size_t max_names_offered = 16;

Result<TickRange> ticks_to_show(Playback& playback, TickRange wanted) {
  const TickRange whole = playback.ticks();
  const Tick last = std::min(wanted.last, whole.last);
  const Tick first{static_cast<std::int32_t>(playback.seek(wanted.first.number).tick)};
  if (wanted.first <= last && first <= last) {
    return TickRange{first, {static_cast<std::int32_t>(playback.back_over_gap(last.number))}};
  }
  return fail("the log has none of those ticks: it goes from {} to {}", whole.first.number,
              whole.last.number);
}

// As the log spells it.
Result<std::string> find_name(const MatchLog& log, TickRange ticks, const std::string& wanted) {
  std::set<std::string> names;
  std::optional<std::string> alike;
  const std::string folded = normalised(wanted, NormalForm::folded);
  auto cursor = log.cursor(log.index().chapter_at(ticks.first));
  while (cursor.advance() && cursor.entry().view.status.tick <= ticks.last) {
    const logfile::Entry& entry = cursor.entry();
    if (entry.tick < ticks.first || !(entry.has_view() || entry.tick == ticks.first)) continue;
    for (const logfile::PlayerRow& player : entry.view.scores) {
      const std::string& name = entry.texts[player.name];
      if (name == wanted) return name;
      if (normalised(name, NormalForm::folded) == folded) alike = name;
      if (names.size() < max_names_offered) names.insert(name);
    }
  }
  if (alike) return *alike;
  return fail("nobody named '{}' plays in ticks {} to {}{}{}", wanted, ticks.first.number,
              ticks.last.number, names.empty() ? "" : "; try ", fmt::join(names, ", "));
}

// Draws the frames, and mixes their sound.
class Renderer {
 public:
  Renderer(Playback& playback, std::string follow)
      : playback_(playback), follow_(std::move(follow)) {}

  Result<> create(FrameSize size) {
    if (target_.create(size.width, size.height)) return {};
    return fail("this display can't draw frames of {}x{}", size.width, size.height);
  }

  // Gives the tick that it drew, which is later if the log has a gap there.
  Tick draw(Tick tick, Ticks frame_time) {
    Scene scene = playback_.seek(tick.number, followed_);
    if (choose_player()) scene.focus = playback_.seek(scene.tick, followed_).focus;
    const Tick drawn{static_cast<std::int32_t>(scene.tick)};
    if (drawn != tick) {
      diagnostic(Severity::warning, {}, "the log lacks ticks before {}, and the video skips them",
                 drawn.number);
      view_.cut();
    }
    // In a small window the HUD grows to stay legible, and would hide too much of a clip.
    const ViewOptions options{.interface_scale = target_.getSize().y < 540 ? 0.75F : 1,
                              .animates_still_scene = std::exchange(drawn_, drawn) == drawn,
                              .verdict = true};
    target_.clear(palette::ink);
    view_.draw(target_, scene, {.followed = followed_, .standings = playback_.standings()}, options,
               std::chrono::duration_cast<Duration>(frame_time));
    target_.display();
    return drawn;
  }

  Result<> encode(Encoder& encoder, Ticks frame_time) {
    const sf::Image image = target_.getTexture().copyToImage();
    const std::size_t bytes = std::size_t{4} * image.getSize().x * image.getSize().y;
    return encoder.add({image.getPixelsPtr(), bytes}, mix_for(mixer_, frame_time));
  }

 private:
  // Whether it is another than before.
  bool choose_player() {
    const auto standings = playback_.standings();
    const auto named = std::ranges::find(standings, follow_, &Standing::name);
    const PlayerId chosen =
        named == standings.end() ? playback_.somebody_to_follow(followed_) : named->player;
    return std::exchange(followed_, chosen) != chosen;
  }

  Playback& playback_;
  std::string follow_;
  PlayerId followed_ = PlayerId::none;
  std::optional<Tick> drawn_;
  sf::RenderTexture target_;
  Mixer mixer_;
  MatchView view_{playback_.pack(), &mixer_};
};

Result<> write_video(const VideoRequest& request, const VideoFormat& format, Playback& playback,
                     const WorkProgress& goes_on) {
  const auto [first, last] = request.ticks;
  const bool ends_match =
      last == playback.ticks().last && playback.summary().match.verdict != Verdict::undecided;
  const Tick end = ends_match ? last + result_time : last;
  const FrameSize size = request.size.value_or(format.usual_size);
  Renderer renderer{playback, request.follow};
  if (auto created = renderer.create(size); !created) return created;

  // It goes away before the renderer, since Xlib ends the program if it finds the display gone.
  double share = 0;
  auto encoder = Encoder::start(request.file, format, size, [&] { return goes_on(share); });
  if (!encoder) return fail(encoder.error());
  for (Tick tick = first; tick <= end; tick = tick + format.frame_time) {
    tick = std::max(tick, renderer.draw(std::min(tick, last), format.frame_time));
    share = static_cast<double>((tick - first).count()) / ((end - first).count() + 1);
    if (auto encoded = renderer.encode(*encoder, format.frame_time); !encoded) return encoded;
  }
  return encoder->finish();
}

}  // namespace

Result<TickRange> render_video(const VideoRequest& request, const WorkProgress& goes_on) {
  const auto format = format_of(request.file);
  if (!format) return fail(format.error());
  auto playback = Playback::open(request.log);
  if (!playback) return fail(playback.error());
  const auto ticks = ticks_to_show(*playback, request.ticks);
  if (!ticks) return fail(ticks.error());
  const auto name =
      request.follow.empty() ? request.follow : find_name(playback->log(), *ticks, request.follow);
  if (!name) return fail(name.error());
  if (const auto ffmpeg = find_ffmpeg(); !ffmpeg) return fail(ffmpeg.error());
  if (const auto display = screens::check_display(); !display) {
    return fail("{}; put 'xvfb-run -a' before the command", display.error().message);
  }

  const VideoRequest settled{request.log, request.file, *ticks, *name, request.size};
  const auto written = write_video(settled, *format, *playback, goes_on);
  if (!written) return cannot_write(request.file, written.error());
  return *ticks;
}

}  // namespace fracas::video
