// Where a spectator looks, in a match or in a replay.
#pragma once

#include <span>

#include "client/scene/scene.hpp"

namespace fracas::screens {

// Whether this client has no character, or one that is out until further notice.
[[nodiscard]] bool is_watching(const Scene& scene);

// The focus after the view has moved that way for a while. It stays where moving still shows more.
[[nodiscard]] Point roamed(Point focus, Direction direction, Duration elapsed, const Pack& pack,
                           const Match& match);

// The one after `player` in order of id, or for a negative `step` the one before, going round.
[[nodiscard]] PlayerId next_player(std::span<const Standing> standings, PlayerId player,
                                   int step = 1);

// Null if there is none.
[[nodiscard]] const Standing* find_standing(std::span<const Standing> standings, PlayerId player);

}  // namespace fracas::screens
