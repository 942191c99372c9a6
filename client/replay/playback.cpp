#include "client/replay/playback.hpp"

#include <algorithm>
#include <cmath>

#include "client/replay/seek_cursor.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/translate.hpp"

namespace fracas {

struct Playback::State {
  State(MatchLog opened, LogSummary ends) : log(std::move(opened)), summary(std::move(ends)) {}

  MatchLog log;
  LogSummary summary;
  SeekCursor seek_cursor{log};
  LoggedTick nothing;  // stands in if the file is spoilt while it is open
  Scene scene;
  std::vector<Standing> standings;

  const LoggedTick& shown() const { return seek_cursor.before() ? *seek_cursor.before() : nothing; }

  double clamped(double tick) const {
    return std::fmin(std::fmax(tick, summary.first.number), summary.last.number);
  }
  Outcomes wind_to(double tick) { return seek_cursor.wind_to({static_cast<std::int32_t>(tick)}); }
};

Result<Playback> Playback::open(const std::filesystem::path& path) {
  auto log = MatchLog::open(path);
  if (!log) return fail(log.error());
  auto summary = summarise(*log);
  if (!summary) return cannot_read(path, summary.error());
  const Point focus = point_of((*log->pack())[summary->match.map].spawn_points.front());
  Playback playback{std::make_unique<State>(std::move(*log), std::move(*summary))};
  playback.state_->scene.focus = focus;
  playback.seek(0);
  return playback;
}

Playback::Playback(std::unique_ptr<State> state) : state_(std::move(state)) {}
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

const SharedPack& Playback::pack() const { return state_->log.pack(); }
const MatchLog& Playback::log() const { return state_->log; }
const LogSummary& Playback::summary() const { return state_->summary; }
std::span<const Standing> Playback::standings() const { return state_->standings; }
const std::string& Playback::notice() const { return state_->shown().notice; }

const Scene& Playback::seek(double tick, PlayerId followed) {
  State& state = *state_;
  Scene& scene = state.scene;
  tick = state.clamped(tick);
  scene.outcomes = state.wind_to(tick);
  if (const auto gap = state.seek_cursor.gap()) {
    tick = gap->after.number;
    scene.outcomes = state.wind_to(tick);
  }

  const LoggedTick* after = state.seek_cursor.after();
  build_scene(state.shown(), after && !after->gap_since ? after : nullptr, tick, *pack(), scene);
  fill_hud(state.shown(), followed, *pack(), scene);
  scene.match.map = state.summary.match.map;
  state.standings = standings_in(state.shown().view, state.shown().texts);
  // Without the simulation, the last view that is shown may be from before the verdict.
  if (tick == state.summary.last.number && !notice().empty()) {
    scene.match = state.summary.match;
    state.standings = state.summary.standings;
  }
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

double Playback::back_over_gap(double tick) {
  state_->wind_to(state_->clamped(tick));
  const auto gap = state_->seek_cursor.gap();
  return gap ? gap->before.number : tick;
}

PlayerId Playback::somebody_to_follow(PlayerId followed) const {
  const auto all = standings();
  if (all.empty() || std::ranges::count(all, followed, &Standing::player) > 0) return followed;
  const auto person = std::ranges::find(all, Controller::person, &Standing::controller);
  return (person == all.end() ? all.front() : *person).player;
}

std::string Playback::name_of(EntityId entity) const {
  const auto* found = logfile::find_row(state_->shown().view.entities, entity);
  return found ? state_->shown().texts[found->name] : "";
}

std::vector<Playback::Field> Playback::fields_of(EntityId entity) const {
  return fields_in(state_->shown(), entity, *pack());
}

}  // namespace fracas
