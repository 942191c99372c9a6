#include "client/screens/match/rumble.hpp"

#include <algorithm>

#include "client/screens/client.hpp"

namespace fracas::screens {
namespace {

// Only what befalls the player: a pad that shook with every shot would tell them nothing.
std::optional<Rumble> rumble_for(const Outcome& outcome, EntityId own) {
  using namespace std::chrono_literals;
  const bool suffers = outcome.target.entity == own;
  const bool acts = outcome.actor.entity == own;
  switch (outcome.type) {
    case OutcomeType::hit:
      return suffers ? std::optional<Rumble>{{0.55F, 130ms}} : std::nullopt;
    case OutcomeType::defeat:
      if (suffers) return Rumble{1, 400ms};
      if (acts && outcome.target.player != PlayerId::none) return Rumble{0.35F, 120ms};
      return std::nullopt;
    case OutcomeType::carry:
    case OutcomeType::run:
      return acts ? std::optional<Rumble>{{0.3F, 160ms}} : std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Rumble> rumble_in(const Scene& scene) {
  std::optional<Rumble> strongest;
  if (!scene.own) return strongest;
  for (const Outcome& outcome : scene.outcomes) {
    strongest = std::max(strongest, rumble_for(outcome, scene.own->character));
  }
  return strongest;
}

void feel(const Client& client, const Scene& scene) {
  const std::optional<Rumble> rumble = rumble_in(scene);
  if (rumble && client.settings->rumble) client.devices.rumble(rumble->strength, rumble->duration);
}

}  // namespace fracas::screens
