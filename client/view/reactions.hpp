// How the view answers each type of outcome. It needs no display.
#pragma once

#include "client/view/emitter.hpp"
#include "client/view/feed.hpp"
#include "client/view/soundscape.hpp"

namespace fracas::view {

// What the outcome's subject does.
enum class Gesture { none, appear, flinch, recoil, vanish };

// Each part may be left out.
struct Reaction {
  Gesture gesture = Gesture::none;
  void (*effects)(Emitter& out, const Outcome& outcome, Point at) = nullptr;
  Noise (*sound)(const FrameContext& frame, const Outcome& outcome) = nullptr;
  Sentence (*news)(const FrameContext& frame, const Outcome& outcome) = nullptr;  // for the feed
};

[[nodiscard]] Reaction reaction_to(OutcomeType type);

}  // namespace fracas::view
