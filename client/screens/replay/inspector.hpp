// The viewer's panel with every field of one entity.
#pragma once

#include <SFML/System/Vector2.hpp>

#include "client/replay/playback.hpp"

namespace fracas::screens {

// It rings the entity `at` its pixel, and stands above a bar of that height. Returns whether the
// entity's player is to be followed.
bool draw_inspector(const Playback& playback, const EntityState& state, sf::Vector2f at,
                    float bar_height);

}  // namespace fracas::screens
