#include "client/screens/replay/clip_jobs.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/chrono.h>

#include "client/replay/overview.hpp"
#include "client/screens/client.hpp"
#include "client/screens/replay/replay_files.hpp"
#include "client/screens/video_command.hpp"
#include "client/video/subprocess.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/match_log.hpp"

namespace fracas::screens {
namespace {

// Such as "2031-04-05 18.30", in local time.
std::string start_of(const MatchLog& log) {
  const std::time_t started = std::chrono::system_clock::to_time_t(log.header().started);
  return fmt::format("{:%Y-%m-%d %H.%M}", fmt::localtime(started));
}

// No text from inside the log goes into a file's name, as the log may be a stranger's.
std::string name_for(const Clip& clip, const MatchLog& log) {
  const std::string title = title_of(clip.log);
  std::string from = clock_text(clip.ticks.first - Tick{});
  std::ranges::replace(from, ':', '.');
  return fmt::format("{} from {}", title.empty() ? "Match of " + start_of(log) : title, from);
}

// The game itself renders it as another process, which has a drawing context of its own.
Result<std::string> save_video(const Clip& clip, const std::string& name,
                               const WorkProgress& goes_on) {
  const std::filesystem::path file = unused_name(clips_folder() / name);
  std::vector<std::string> words{"--verbose", "--video=" + file.string(),
                                 fmt::format("--from={}", clip.ticks.first.number),
                                 fmt::format("--to={}", clip.ticks.last.number)};
  if (!clip.follow.empty()) words.push_back("--follow=" + clip.follow);
  words.insert(words.end(), {"--", clip.log.string()});
  auto renderer = video::Subprocess::start(program_folder() / "fracas", std::move(words));
  if (!renderer) return fail(renderer.error());

  int percent = 0;
  const auto finished = renderer->finish([&] {
    const std::string_view line = renderer->last_line();
    if (const std::size_t at = line.find(video_progress_words); at != std::string_view::npos) {
      const std::string_view number = line.substr(at + video_progress_words.size());
      std::from_chars(number.data(), number.data() + number.size(), percent);
    }
    return goes_on(percent / 100.0);
  });
  if (finished) return "Saved " + file.string();
  constexpr std::string_view speaker = "fracas: ";
  const std::string_view line = renderer->last_line();
  const bool said_why =
      line.starts_with(speaker) && line.find(video_progress_words) == std::string_view::npos;
  return fail("{}", said_why ? line.substr(speaker.size()) : "its renderer has stopped");
}

Result<std::filesystem::path> save_excerpt(const MatchLog& log, TickRange ticks, std::string name,
                                           const WorkProgress& goes_on) {
  const auto file = unused_name(saved_logs_folder() / name.append(logfile::extension));
  return write_excerpt(log, ticks, file, goes_on).map([&](const Excerpt& /*written*/) {
    return std::filesystem::path{file};
  });
}

// The file loses its name at once, and lasts for as long as it is open.
Result<MatchLog> open_in_passing(std::string_view bytes) {
  const std::filesystem::path name = cache_folder() / "download";
  auto draft = FileDraft::begin(name, Readers::owner);
  if (!draft) return cannot_write(name, draft.error());
  const auto written = draft->take_file().append(bytes);
  if (!written) return cannot_write(name, written.error());
  return MatchLog::open(draft->path());
}

Result<std::string> save_best_moment(const MatchLog& log, PlayerId player,
                                     const WorkProgress& goes_on) {
  const TickRange whole{log.index().first_tick(), log.index().last_tick()};
  const Overview overview = read_overview(log);
  const Highlight* found = best_of(overview.highlights, player);
  const Highlight best =
      found ? *found : Highlight{Highlight::Type::finish, {whole.last, whole.last}};
  const TickRange ticks = clip_of(best, whole);
  const std::string name = "Best moment of " + start_of(log);
  const auto excerpt = save_excerpt(log, ticks, name, [&](double) { return goes_on(0); });
  if (!excerpt) return fail(excerpt.error());
  // A winner may have left before the finish, and a video can't follow who isn't there.
  const std::string follow = best.type == Highlight::Type::finish ? "" : best.name;
  const auto video = save_video({*excerpt, ticks, follow}, name + ".mp4", goes_on);
  if (video) return fmt::format("{}. {}", describe(best), *video);
  return fmt::format("{}. It is among your replays, but not saved as a video: {}", describe(best),
                     goes_on(1) ? video.error().message : "you stopped that");
}

}  // namespace

Exports::Job video_job(Clip clip, std::string extension) {
  return [clip = std::move(clip), extension = std::move(extension)](const WorkProgress& goes_on) {
    return MatchLog::open(clip.log).and_then([&](const MatchLog& log) {
      return save_video(clip, name_for(clip, log) + extension, goes_on);
    });
  };
}

Exports::Job excerpt_job(Clip clip) {
  return [clip = std::move(clip)](const WorkProgress& goes_on) {
    return MatchLog::open(clip.log)
        .and_then([&](const MatchLog& log) {
          return save_excerpt(log, clip.ticks, name_for(clip, log), goes_on);
        })
        .map([](const std::filesystem::path& file) {
          return "Saved among your replays, as " + file.stem().string();
        });
  };
}

Exports::Job best_moment_job(std::string log_bytes, PlayerId player) {
  return [bytes = std::move(log_bytes), player](const WorkProgress& goes_on) {
    return open_in_passing(bytes).and_then(
        [&](const MatchLog& log) { return save_best_moment(log, player, goes_on); });
  };
}

}  // namespace fracas::screens
