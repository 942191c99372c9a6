#include "client/swarm/swarm.hpp"

#include <algorithm>
#include <thread>

namespace fracas {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto frame_time = std::chrono::ceil<Duration>(Ticks{1});
// However long the players' frames take, handshakes get this much of each.
constexpr Duration time_for_streams = std::chrono::milliseconds{10};
// Making an identity takes about a millisecond.
constexpr std::size_t newcomers_per_frame = 32;

double in_seconds(Duration duration) { return std::chrono::duration<double>{duration}.count(); }

SkillId first_weapon(const Link& link) {
  if (!link.pack()) return SkillId::none;
  const Pack& pack = *link.pack();
  const std::vector<SkillId>& weapons = pack[pack.player_kind].weapons;
  return weapons.empty() ? SkillId::none : weapons.front();
}

bool has_press(const Controls& controls, const Controls& before) {
  return controls.direction != before.direction || controls.jump != before.jump || controls.pick ||
         controls.attack != SkillId::none;
}

std::string why_absent(const Connection& connection) {
  if (connection.link().phase() == LinkPhase::ended) return connection.link().ending().words;
  if (connection.changed_key()) return "The server came back with another key.";
  return connection.trouble().empty() ? "No snapshots are coming." : connection.trouble();
}

}  // namespace

Swarm::Member::Member(Network& network, const SwarmSettings& settings, std::size_t index,
                      Instant now)
    : connection(network, Identity::throw_away(),
                 settings.addresses[index % settings.addresses.size()],
                 {.name = settings.name_prefix + std::to_string(index + 1),
                  .password = settings.password,
                  .spectate = settings.spectate,
                  .lean = true}),
      input(settings.seed, static_cast<std::uint32_t>(index), now),
      waiting_since(now) {}

void Swarm::Member::update(Instant now) {
  const Controls controls = input.controls(now, weapon);
  // A frame with no press and no packet due would send nothing, and skipping it saves much.
  if (!has_press(controls, std::exchange(held, controls)) && now - updated_at < frame_time * 3 / 2)
    return;
  updated_at = now;
  connection.update(now, controls);
  Link& link = connection.link();
  weapon = first_weapon(link);
  if (link.bulletin().terms.needs_ready && link.snapshot() && link.room_phase() == Phase::waiting) {
    const std::uint32_t match = link.snapshot()->match_state.match_number;
    if (std::exchange(ready_in, match) != match) link.set_ready(true);
  }
  const NetStats& stats = link.stats();
  if (has_joined() && !has_ended()) longest_wait = std::max(longest_wait, now - waiting_since);
  if (const std::uint64_t fresh =
          stats.snapshots - std::exchange(snapshots_seen, stats.snapshots)) {
    others_seen += fresh * stats.others_visible;
    waiting_since = now;
  }
}

Swarm::Swarm(SwarmSettings settings, Instant now)
    : settings_(std::move(settings)),
      began_at_(now),
      running_since_(now),
      measuring_since_(now),
      next_frame_at_(now) {}

Swarm::~Swarm() {
  for (Member& member : members_) member.connection.link().leave();
}

void Swarm::play_frame() {
  const Instant now = Clock::now();
  add_members(now);
  for (Member& member : members_) member.update(now);
  if (measures_the_wait_ && !is_waiting()) begin_measuring(now);
  sample_freshness();
  network_.loop.poll(time_for_streams);
  // Sleeping, not waiting on sockets: else the server would pay for a wake-up with each datagram.
  next_frame_at_ = std::max(next_frame_at_ + frame_time, now);
  std::this_thread::sleep_until(next_frame_at_);
}

// The first goes alone and fetches the pack, which the rest then share.
void Swarm::add_members(Instant now) {
  if (members_.size() == 1 && settled() == 0) return;
  const std::size_t wanted = members_.empty() ? 1 : members_.size() + newcomers_per_frame;
  while (members_.size() < std::min(wanted, settings_.players)) {
    members_.emplace_back(network_, settings_, members_.size(), now);
  }
}

// One player a frame, in turn, since all of them would cost as much as their play.
void Swarm::sample_freshness() {
  const Link& link = members_[samples_++ % members_.size()].connection.link();
  if (link.phase() != LinkPhase::playing || !link.snapshot()) return;
  freshness_.sample(*link.snapshot(), *link.pack());
}

std::size_t Swarm::settled() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      members_, [](const Member& member) { return member.has_joined() || member.has_ended(); }));
}

std::size_t Swarm::alive() const {
  return settings_.players -
         static_cast<std::size_t>(std::ranges::count_if(members_, &Member::has_ended));
}

bool Swarm::is_waiting() const {
  return std::ranges::any_of(members_, [](const Member& member) {
    return !member.has_ended() && member.connection.link().room_phase() < Phase::playing;
  });
}

void Swarm::begin_run(Instant now) {
  running_since_ = now;
  begin_measuring(now);
}

// A countdown's snapshots are nearly empty, and would flatter the server.
void Swarm::begin_measuring(Instant now) {
  measures_the_wait_ = is_waiting();
  measuring_since_ = now;
  freshness_ = {};
  for (Member& member : members_) {
    member.before = member.connection.link().stats();
    member.others_seen = 0;
    member.waiting_since = now;
    member.longest_wait = {};
  }
}

SwarmReport Swarm::report(Instant now) const {
  SwarmReport report{.players = settings_.players,
                     .join_seconds = in_seconds(running_since_ - began_at_),
                     .seconds = in_seconds(now - running_since_),
                     .nearest_age_ms = 1000 * in_seconds(freshness_.of_nearest()),
                     .oldest_age_ms = 1000 * in_seconds(freshness_.oldest())};
  NetStats grown;
  std::uint64_t others_seen = 0;
  std::uint64_t fewest_snapshots = std::numeric_limits<std::uint64_t>::max();
  Duration longest_wait{};
  for (const Member& member : members_) {
    const Link& link = member.connection.link();
    const NetStats& stats = link.stats();
    // Between matches, a player who is in the room may wait for a pack or its first snapshot.
    const bool playing =
        member.has_joined() && !member.has_ended() && link.phase() != LinkPhase::reconnecting;
    ++(playing ? report.playing : report.absences[why_absent(member.connection)]);
    report.decode_errors += stats.decode_errors;
    report.largest_datagram_bytes =
        std::max(report.largest_datagram_bytes, stats.largest_datagram_bytes);
    if (!member.has_joined()) continue;
    ++report.joined;
    if (stats.resumes > 0) ++report.resumed;
    if (playing && stats.on_stream) ++report.on_tcp;
    if (playing && member.connection.is_relayed()) ++report.relayed;
    grown.snapshots += stats.snapshots - member.before.snapshots;
    grown.bytes_down += stats.bytes_down - member.before.bytes_down;
    grown.bytes_up += stats.bytes_up - member.before.bytes_up;
    others_seen += member.others_seen;
    fewest_snapshots = std::min(fewest_snapshots, stats.snapshots - member.before.snapshots);
    longest_wait = std::max(longest_wait, member.longest_wait);
  }
  const double measured = in_seconds(now - measuring_since_);
  if (report.joined == 0 || measured <= 0) return report;

  const auto per_second = [&](std::uint64_t count) {
    return static_cast<double>(count) / measured;
  };
  const auto joined = static_cast<double>(report.joined);
  report.snapshots_per_client_s = per_second(grown.snapshots) / joined;
  report.slowest_client_snapshots_per_s = per_second(fewest_snapshots);
  report.bytes_down_per_client_s = per_second(grown.bytes_down) / joined;
  report.bytes_up_per_client_s = per_second(grown.bytes_up) / joined;
  report.others_visible_mean = static_cast<double>(others_seen) /
                               static_cast<double>(std::max<std::uint64_t>(grown.snapshots, 1));
  report.longest_gap_ms = std::chrono::round<std::chrono::milliseconds>(longest_wait).count();
  return report;
}

}  // namespace fracas
