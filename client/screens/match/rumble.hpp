// What a player feels of a match, through the gamepad.
#pragma once

#include <chrono>
#include <optional>

#include "client/scene/scene.hpp"

namespace fracas::screens {

struct Client;

struct Rumble {
  float strength = 0;  // from 0 to 1
  std::chrono::milliseconds duration{};

  auto operator<=>(const Rumble&) const = default;
};

// The strongest that the scene's outcomes call for. A spectator feels none.
[[nodiscard]] std::optional<Rumble> rumble_in(const Scene& scene);

// Once for each scene. It minds the settings.
void feel(const Client& client, const Scene& scene);

}  // namespace fracas::screens
