// What must hold between a client and its server, however the network has behaved.
#pragma once

#include "shared/base/result.hpp"
#include "tests/netsim/simulation.hpp"

namespace fracas::netsim {

// The client's newest snapshot has all that is in its view, as `world` has it, and nothing that
// `world` lacks. `world` is the server's at that snapshot's tick.
[[nodiscard]] Result<> check_view(const Link& link, const World& world);

// Each of the first `settled` outcomes on the tape that involves the player has shown, and none on
// the tape has shown twice.
[[nodiscard]] Result<> check_outcomes(const Peer& peer, const Tape& tape, std::size_t settled);

// Runs for a few seconds of healthy network, and makes both checks of every peer.
[[nodiscard]] Result<> check_convergence(Simulation& simulation);

// A whole run from one seed: one match, or short ones of two modes, a few players and a spectator,
// every kind of trouble in every phase, and then healing.
[[nodiscard]] Result<> survive_storm(std::uint64_t seed);

}  // namespace fracas::netsim
