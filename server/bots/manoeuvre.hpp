// A second or so of key presses.
#pragma once

#include <optional>

#include "shared/sim/world.hpp"

namespace fracas::bots {

struct Manoeuvre {
  Direction opening;  // held until `steers_from`
  Tick steers_from;
  Vec target;  // steered for from then on
  Tick jump_at = never;
  Ticks jump_for{};
  Tick jump_again_at = never;
  Tick hook_at = never;
  Vec hold;  // that the hook is cast at
  Tick let_go_at = never;
};

// The keys to hold in the step after `now`.
[[nodiscard]] Move keys_for(const Manoeuvre& manoeuvre, const Kind& kind, const Entity& body,
                            Tick now);

// The cast of the hook that follows those keys, if it is due.
[[nodiscard]] std::optional<Attack> cast_for(const Manoeuvre& manoeuvre, const Kind& kind,
                                             const Entity& body, Tick now);

}  // namespace fracas::bots
