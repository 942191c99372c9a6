#include "client/replay/playback.hpp"

#include <algorithm>
#include <cmath>

#include "client/replay/seek_cursor.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/translate.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

constexpr std::size_t max_defeat_marks = 1 << 20;
constexpr std::size_t max_kept_chat_bytes = 16 << 20;

}  // namespace

// What the viewer shows of the log as a whole.
struct Overview {
  // The log has these two ticks, and none between.
  struct Gap {
    Tick before;
    Tick after;
  };

  MapId map{};
  Tick first;
  Tick last;
  std::vector<Gap> gaps;
  std::vector<Playback::DefeatMark> defeats;
  std::vector<Playback::ChatLine> chat;
  std::size_t chat_bytes = 0;
  std::vector<std::string> flaws;

  // Null if the log has that tick.
  const Gap* gap_at(double tick) const {
    const Tick whole{static_cast<std::int32_t>(tick)};
    const auto gap = std::ranges::upper_bound(gaps, whole, {}, &Gap::after);
    return gap != gaps.end() && gap->before < whole ? &*gap : nullptr;
  }

  double clamped(double tick) const {
    return std::fmin(std::fmax(tick, first.number), last.number);
  }

  void take(const logfile::Entry& entry) {
    if (entry.tick > last + Ticks{1}) gaps.push_back({last, entry.tick});
    last = entry.tick;
    for (const logfile::OutcomeRow& report : entry.reports) {
      if (report.type == OutcomeType::defeat && report.target.player != PlayerId::none &&
          defeats.size() < max_defeat_marks) {
        defeats.push_back({entry.tick, report.target.player, report.actor.player});
      }
    }
    for (const logfile::ChatRow& line : entry.chat) {
      if (chat_bytes > max_kept_chat_bytes) return;
      chat.push_back({entry.tick, entry.texts[line.name].substr(0, max_name_bytes),
                      entry.texts[line.text].substr(0, max_chat_bytes)});
      chat_bytes += sizeof chat.back() + chat.back().name.size() + chat.back().text.size();
    }
  }
};

namespace {

Result<Overview> overview_of(const MatchLog& log) {
  auto cursor = log.cursor();
  if (!cursor.advance()) return fail("no keyframe in it is whole");
  Overview overview{cursor.entry().view.status.map, cursor.entry().tick, cursor.entry().tick};
  for (bool more = true; more; more = cursor.advance()) overview.take(cursor.entry());
  for (const logfile::Flaw& flaw : log.flaws(cursor)) overview.flaws.push_back(describe(flaw));
  return overview;
}

}  // namespace

struct Playback::State {
  State(MatchLog opened, Overview whole) : log(std::move(opened)), overview(std::move(whole)) {}

  MatchLog log;
  Overview overview;
  SeekCursor seek_cursor{log};
  LoggedTick nothing;  // stands in if the file is spoilt while it is open
  Scene scene;
  std::vector<Standing> standings;

  const LoggedTick& shown() const { return seek_cursor.before() ? *seek_cursor.before() : nothing; }
};

Result<LogSummary> summarise_log(const std::filesystem::path& path) {
  return logfile::Reader::open(path).map([](const logfile::Reader& reader) {
    const logfile::Header& header = reader.header();
    const logfile::Index& index = reader.index();
    return LogSummary{header.room,
                      header.pack,
                      header.map,
                      header.started,
                      index.last_tick() - index.first_tick(),
                      index.complete()};
  });
}

Result<Playback> Playback::open(const std::filesystem::path& path) {
  auto log = MatchLog::open(path);
  if (!log) return fail(log.error());
  auto overview = overview_of(*log);
  if (!overview) return cannot_read(path, overview.error());
  Playback playback{std::make_unique<State>(std::move(*log), std::move(*overview))};
  playback.state_->scene.focus = point_of((*playback.pack())[playback.map()].spawn_points.front());
  playback.seek(0);
  return playback;
}

Playback::Playback(std::unique_ptr<State> state) : state_(std::move(state)) {}
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

const SharedPack& Playback::pack() const { return state_->log.pack(); }
MapId Playback::map() const { return state_->overview.map; }
Tick Playback::first_tick() const { return state_->overview.first; }
Tick Playback::last_tick() const { return state_->overview.last; }
std::span<const Playback::DefeatMark> Playback::defeats() const { return state_->overview.defeats; }
std::span<const std::string> Playback::flaws() const { return state_->overview.flaws; }
std::span<const Standing> Playback::standings() const { return state_->standings; }
const std::string& Playback::notice() const { return state_->shown().notice; }

const Scene& Playback::seek(double tick, PlayerId followed) {
  State& state = *state_;
  Scene& scene = state.scene;
  tick = state.overview.clamped(tick);
  if (const auto* gap = state.overview.gap_at(tick)) tick = gap->after.number;
  scene.outcomes = state.seek_cursor.wind_to(Tick{static_cast<std::int32_t>(tick)});

  const LoggedTick* after = state.seek_cursor.after();
  build_scene(state.shown(), after && !after->after_gap ? after : nullptr, tick, *pack(), scene);
  scene.match.map = map();
  state.standings = standings_in(state.shown());
  if (const auto* score = logfile::find_row(state.shown().view.scores, followed)) {
    if (const EntityState* drawn = logfile::find_row(scene.entities, score->character)) {
      scene.focus = point_of(drawn->position);
    } else if (const auto* fallen =
                   logfile::find_row(state.shown().view.entities, score->character)) {
      scene.focus = point_of(within_world(fallen->position));
    }
  }
  return scene;
}

double Playback::back_over_gap(double tick) const {
  const auto* gap = state_->overview.gap_at(state_->overview.clamped(tick));
  return gap ? gap->before.number : tick;
}

std::span<const Playback::ChatLine> Playback::chat() const {
  const auto& lines = state_->overview.chat;
  const Tick tick{static_cast<std::int32_t>(state_->scene.tick)};
  return {lines.begin(), std::ranges::upper_bound(lines, tick, {}, &ChatLine::tick)};
}

std::string Playback::name_of(EntityId entity) const {
  const auto* found = logfile::find_row(state_->shown().view.entities, entity);
  return found ? state_->shown().texts[found->name] : "";
}

std::vector<Playback::Field> Playback::fields_of(EntityId entity) const {
  return fields_in(state_->shown(), entity, *pack());
}

}  // namespace fracas
