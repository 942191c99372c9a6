// One frame of a link: the clocks move on, beats close, the controls steer, and the scene is made.
#include <algorithm>
#include <cmath>

#include "client/link/state.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

using Beats = std::chrono::duration<double, Ticks::period>;

// A longer frame means that the client stood still, which says nothing about the network.
constexpr std::chrono::milliseconds longest_frame{250};
// Presses made so long after the last snapshot would only do harm when they arrive.
constexpr std::chrono::milliseconds longest_blind_play{1500};
constexpr Beats longest_closing_delay{3};

double milliseconds_of(double beats) { return beats * 1000 / ticks_per_second; }

// Gives when the first of the beats that it closed fell due.
std::optional<Instant> close_beats(LinkState& link) {
  const double ahead = link.channel->clock.ahead();
  const std::optional<Beat> first =
      link.channel->pilot.close({static_cast<std::int64_t>(std::floor(ahead))});
  if (!first) return std::nullopt;
  const Beats delay{ahead - static_cast<double>(first->number)};
  return link.now - std::chrono::duration_cast<Duration>(std::min(delay, longest_closing_delay));
}

// Gives where the character aims.
std::optional<Angle> steer(LinkState& link, const Snapshot& snapshot, const Controls& controls) {
  Channel& channel = *link.channel;
  const Facts& facts = snapshot.facts;
  if (!facts.own || link.now - channel.snapshot_at > longest_blind_play) return std::nullopt;
  const std::optional<Foresight>& foresight = link.staging.foresight();
  const Sight sight{facts.own->player,
                    (foresight ? foresight->character() : facts.own->character).position,
                    snapshot.beat - (facts.tick - Tick{}),
                    link.staging.scene() ? link.staging.others_at() : channel.clock.behind()};
  Controls allowed = controls;
  if (facts.hold != Hold::none || facts.own->character.hp == 0) allowed.attack = SkillId::none;
  const bool was_attacking = channel.pilot.draft().attack.has_value();
  channel.pilot.steer(allowed, *link.pack, sight);
  if (!was_attacking && channel.pilot.draft().attack) ++link.stats.attacks;

  const std::optional<Angle> aim = aim_of(controls, sight.position);
  if (aim && aim != channel.last_look) {
    channel.look = channel.last_look = aim;
    channel.look_from = 0;
  }
  return aim;
}

void play_frame(LinkState& link, const Snapshot& snapshot, const Controls& controls,
                Duration elapsed) {
  Channel& channel = *link.channel;
  const BeatClock& clock = channel.clock;
  const Lens& lens = channel.reader->lens();
  const bool predicts = !link.settings.lean && link.welcome.rules_version() == rules_version;
  if (predicts && link.staging.foresee(snapshot, lens, channel.pilot)) ++link.stats.corrections;
  const std::optional<Angle> aim = steer(link, snapshot, controls);
  if (link.settings.lean) return;

  link.staging.compose(snapshot, lens, channel.pilot, {clock.ahead(), clock.behind(), elapsed});
  link.staging.name_outcomes(link.scoreboard);
  if (aim) link.staging.show_aim(*aim);
  if (link.roam && is_watching(snapshot.facts.own)) link.staging.show_focus(*link.roam);
  link.stats.lead_ms = milliseconds_of(clock.ahead() - clock.arrivals());
  link.stats.interpolation_ms = milliseconds_of(clock.arrivals() - clock.behind());
}

}  // namespace

void run_frame(LinkState& link, const Controls& controls, Duration elapsed) {
  Channel& channel = *link.channel;
  if (!channel.reader || elapsed > longest_frame) channel.fallback.trust(link.now);
  channel.fallback.check(link.now);
  channel.clock.advance(link.now);

  std::optional<Instant> due;
  if (channel.clock.is_set()) {
    due = close_beats(link);
    if (const Snapshot* snapshot = link.snapshot()) play_frame(link, *snapshot, controls, elapsed);
  }
  send_packet_if_due(link, due);
}

}  // namespace fracas
