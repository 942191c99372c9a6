#include "tests/netsim/measurements.hpp"

#include <stdexcept>
#include <tuple>

#include "tests/netsim/packs.hpp"
#include "tests/netsim/simulation.hpp"

namespace fracas::netsim {
namespace {

constexpr Duration time_to_arrive = 2s;

void join_all(Simulation& simulation) {
  if (!simulation.run_until_joined(30s)) throw std::runtime_error("a player could not join");
}

const EntityState* figure_of_player(const Scene* scene, PlayerId player) {
  if (!scene) return nullptr;
  const auto found = std::ranges::find(scene->entities, player, &EntityState::player);
  return found == scene->entities.end() ? nullptr : &*found;
}

}  // namespace

Share presses_on_time(Weather weather, Duration span, std::uint64_t seed) {
  Simulation simulation({.playlist = playlist_of(shooting_range())}, {seed});
  Peer& peer = simulation.add_peer({}, weather);
  join_all(simulation);

  // A frame that takes a press draws toward the tick after its own, on which the press applies.
  std::vector<std::pair<Tick, Move>> presses;
  Move held;
  peer.hand = [&, hand = restless_hand()](Peer& self) {
    const Move move{self.controls.direction, self.controls.jump};
    if (std::exchange(held, move) == move) return hand(self);
    presses.emplace_back(Tick{static_cast<std::int32_t>(self.link().scene()->tick) + 1}, move);
    return self.controls;
  };
  simulation.run(span);
  const std::size_t made = presses.size();
  simulation.run(time_to_arrive);

  const auto applied = simulation.tape.actions_of<Move>(peer.link().player());
  const auto on_time = std::ranges::count_if(
      std::span(presses).first(made),
      [&](const auto& press) { return std::ranges::find(applied, press) != applied.end(); });
  return {static_cast<std::uint64_t>(on_time), made};
}

Share snapshots_corrected(const SharedPack& pack, Weather weather, Duration span,
                          std::uint64_t seed, Gait gait) {
  Simulation simulation({.playlist = playlist_of(peaceful(pack))}, {seed});
  Peer& peer = simulation.add_peer({}, weather);
  join_all(simulation);
  peer.hand = gait == Gait::hooking ? hooking_hand() : restless_hand();

  // A defeated player can't be corrected, and in some modes a restless one is soon defeated.
  const auto is_playing = [&] {
    return simulation.world().match.verdict == Verdict::undecided &&
           in_play(simulation.character(peer));
  };
  std::uint64_t snapshots_in_play = 0;
  for (Duration played{}; played < span;) {
    if (!simulation.run_until(is_playing, 60s)) throw std::runtime_error("play did not go on");
    const Instant began = simulation.now();
    const std::uint64_t earlier = peer.link().stats().snapshots;
    std::ignore = simulation.run_until(std::not_fn(is_playing), span - played);
    snapshots_in_play += peer.link().stats().snapshots - earlier;
    played += simulation.now() - began;
  }
  return {peer.link().stats().corrections, snapshots_in_play};
}

Share beams_that_hit(Weather weather, Duration span, std::uint64_t seed) {
  const SharedPack pack = shooting_range();
  Simulation simulation({.playlist = playlist_of(pack)}, {seed});
  Peer& shooter = simulation.add_peer({}, weather);
  Peer& target = simulation.add_peer({}, weather);
  join_all(simulation);
  target.hand = restless_hand(false);
  shooter.hand = [&, hand = restless_hand(false)](Peer& self) {
    Controls controls = hand(self);
    const EntityState* drawn = figure_of_player(self.link().scene(), target.link().player());
    if (drawn && squared(drawn->velocity) >= squared(pixels(3))) {
      controls.aim = point_of(drawn->position);
      controls.attack = (*pack)[pack->player_kind].weapons.front();
    }
    return controls;
  };
  simulation.run(span);
  shooter.hand = restless_hand(false);
  simulation.run(time_to_arrive);
  const PlayerId player = shooter.link().player();
  return {
      static_cast<std::uint64_t>(count_deeds(simulation.tape.outcomes, OutcomeType::hit, player)),
      static_cast<std::uint64_t>(count_deeds(shooter.shown, OutcomeType::use, player))};
}

Share players_dropped(Weather weather, Duration span, std::uint64_t seed) {
  Simulation simulation({.playlist = playlist_of(built_in("arena"))}, {seed});
  for (int i = 0; i < 4; ++i) simulation.add_peer({.lean = true}, weather).hand = restless_hand();
  join_all(simulation);
  simulation.run(span);
  const auto dropped = std::ranges::count_if(simulation.peers, [](const Peer& peer) {
    return peer.link().phase() != LinkPhase::playing || peer.link().stats().resumes > 0;
  });
  return {static_cast<std::uint64_t>(dropped), simulation.peers.size()};
}

}  // namespace fracas::netsim
