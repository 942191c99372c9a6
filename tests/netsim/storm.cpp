// Breaks the network in every way at once, heals it, and demands that all is well again.
#include "tests/netsim/checks.hpp"
#include "tests/netsim/packs.hpp"

namespace fracas::netsim {
namespace {

constexpr int troubles_in_a_storm = 16;
constexpr Ticks storm_match_time = 7s;

Weather any_weather(Random& random) {
  const auto sometimes = [&](int percent) {
    return chance(random, 0.5) ? random.below(percent + 1) / 100.0 : 0;
  };
  return {.round_trip = up_to(random, 400ms),
          .jitter = up_to(random, 60ms),
          .loss = sometimes(30),
          .bursts = sometimes(3),
          .duplication = sometimes(20),
          .reordering = sometimes(20),
          .largest_datagram = chance(random, 0.1) ? 100 : max_datagram_bytes,
          .udp_up = chance(random, 0.85),
          .udp_down = chance(random, 0.85),
          .tcp = chance(random, 0.85)};
}

void make_trouble(Simulation& simulation, Peer& peer) {
  Random& random = simulation.random;
  peer.frozen = false;
  switch (random.below(10)) {
    case 0:
      peer.weather.udp_up = peer.weather.udp_down = peer.weather.tcp = false;
      break;
    case 1:
      peer.address.port += port_step;
      break;
    case 2:
      peer.cut_stream();
      break;
    case 3:
      peer.frozen = true;
      break;
    case 4:
      simulation.stall_server(up_to(random, 1s));
      break;
    default:
      peer.weather = any_weather(random);
  }
}

void steer_room(Room& room, Random& random) {
  switch (random.below(16)) {
    case 0:
      room.restart();
      break;
    case 1:
      room.skip();
      break;
    case 2:
      room.pause(true);
      break;
    default:
      room.pause(false);
      if (room.status().phase == Phase::results && chance(random, 0.5)) room.skip();
  }
}

// Plays as restlessly as ever, and says that it is ready whenever the room waits.
Peer::Hand eager_hand() {
  return [play = restless_hand()](Peer& peer) {
    Link& link = peer.link();
    if (link.room_phase() == Phase::waiting && link.own() && !link.is_ready() &&
        chance(peer.random, 0.01))
      link.set_ready(true);
    return play(peer);
  };
}

// Counters start just under a power of two in most runs, and pass it on the way.
Beginning any_beginning(std::uint64_t seed, Random& random) {
  const std::uint64_t edge = std::uint64_t{1} << std::array{10, 16, 31, 32}[random.below(4U)];
  return {seed, Instant{} + std::chrono::milliseconds{edge} - 500ms, edge - 600};
}

}  // namespace

Result<> survive_storm(std::uint64_t seed) {
  Random random{seed};
  const std::string_view mode = mode_names[seed % mode_names.size()];
  // Half of the storms last one match, in which each outcome must outlive every outage. The others
  // cross phases and packs, of which the peers have to fetch the second.
  const bool is_one_match = seed / mode_names.size() % 2 == 0;
  const std::string_view second_mode =
      mode_names[(seed + 1 + random.below(5U)) % mode_names.size()];
  RoomSettings settings{.bots = 5,
                        .bot_level = BotLevel::easy,
                        .start = chance(random, 0.5) ? Start::when_ready : Start::by_itself};
  for (const std::string_view name : {mode, mode, second_mode}) {
    settings.playlist.push_back(
        {built_in(name),
         built_in(name)->rotation,
         {.time_limit = is_one_match ? Tick{} : Tick{} + storm_match_time}});
  }
  Simulation simulation(settings, any_beginning(seed, random));
  for (const bool spectate : {false, false, false, true}) {
    Peer& peer = simulation.add_peer({.spectate = spectate}, {.round_trip = up_to(random, 200ms)});
    peer.hand = eager_hand();
    peer.frame_time = Duration{1s} / std::array{30, 60, 60, 144}[random.below(4U)];
    peer.drift = (random.below(2001) - 1000) / 1e6;
  }

  if (is_one_match && !simulation.run_until_joined(30s))
    return fail("seed {} ({}): no match began", seed, mode);
  for (int trouble = 0; trouble < troubles_in_a_storm; ++trouble) {
    simulation.run(up_to(random, 2500ms));
    make_trouble(simulation, *std::next(simulation.peers.begin(), random.below(4)));
    if (!is_one_match) steer_room(simulation.room(), random);
  }
  for (Peer& peer : simulation.peers) {
    peer.frozen = false;
    peer.weather = {.round_trip = up_to(random, 100ms)};
  }
  simulation.room().pause(false);
  const auto is_well = [](const Peer& peer) {
    return peer.link().phase() == LinkPhase::playing && !peer.link().stats().on_stream &&
           !peer.link().wants_connection();
  };
  simulation.run(4s);
  if (!simulation.run_until([&] { return std::ranges::all_of(simulation.peers, is_well); }, 20s)) {
    return fail("seed {} ({}): not everyone is back on UDP", seed, mode);
  }
  const auto has_played_both = [&] {
    const std::vector<SharedPack>& packs = simulation.tape.packs;
    return std::ranges::count(packs, built_in(mode)) > 0 &&
           std::ranges::count(packs, built_in(second_mode)) > 0;
  };
  Result<> held = check_convergence(simulation);
  if (held && !is_one_match && !has_played_both()) {
    held = simulation.run_until(has_played_both, 90s) ? check_convergence(simulation)
                                                      : fail("the playlist is stuck");
  }
  if (!held) {
    return fail("seed {} ({}): {}", seed, mode, held.error().message);
  }
  return {};
}

}  // namespace fracas::netsim
