// Breaks the network in every way at once, heals it, and demands that all is well again.
#include "tests/netsim/checks.hpp"
#include "tests/netsim/packs.hpp"

namespace fracas::netsim {
namespace {

constexpr int troubles_in_a_storm = 12;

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

// Counters start just under a power of two in most runs, and pass it on the way.
Beginning any_beginning(std::uint64_t seed, Random& random) {
  const std::uint64_t edge = std::uint64_t{1} << std::array{10, 16, 31, 32}[random.below(4U)];
  return {seed, Instant{} + std::chrono::milliseconds{edge} - 500ms, edge - 400};
}

}  // namespace

Result<> survive_storm(std::uint64_t seed) {
  Random random{seed};
  const std::string_view mode = mode_names[seed % mode_names.size()];
  // With no time for results, every step is on the tape.
  const SharedPack pack = altered(built_in(mode), [](Pack& copy) { copy.rules.results_time = {}; });
  Simulation simulation({.pack = pack, .bots = 5, .bot_level = BotLevel::easy},
                        any_beginning(seed, random));
  for (const bool spectate : {false, false, false, true}) {
    Peer& peer = simulation.add_peer({.spectate = spectate}, {.round_trip = up_to(random, 200ms)});
    peer.hand = restless_hand();
    peer.frame_time = Duration{1s} / std::array{30, 60, 60, 144}[random.below(4U)];
    peer.drift = (random.below(2001) - 1000) / 1e6;
  }

  for (int trouble = 0; trouble < troubles_in_a_storm; ++trouble) {
    simulation.run(up_to(random, 2500ms));
    make_trouble(simulation, *std::next(simulation.peers.begin(), random.below(4)));
  }
  for (Peer& peer : simulation.peers) {
    peer.frozen = false;
    peer.weather = {.round_trip = up_to(random, 100ms)};
  }
  const auto is_well = [](const Peer& peer) {
    return peer.link().phase() == LinkPhase::playing && !peer.link().stats().on_stream &&
           !peer.link().wants_connection();
  };
  simulation.run(4s);
  if (!simulation.run_until([&] { return std::ranges::all_of(simulation.peers, is_well); }, 20s)) {
    return fail("seed {} ({}): not everyone is back on UDP", seed, mode);
  }
  if (const Result<> held = check_convergence(simulation); !held) {
    return fail("seed {} ({}): {}", seed, mode, held.error().message);
  }
  return {};
}

}  // namespace fracas::netsim
