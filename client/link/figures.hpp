// From the simulation's entities to what is drawn.
#pragma once

#include "client/link/scene.hpp"

namespace fracas {

[[nodiscard]] Point between(Point from, Point to, double part);

// `entity` is one of the world's, or anything that stood in it at that tick.
[[nodiscard]] Figure figure_of(const Entity& entity, const World& world, const Pack& pack);

// A `part` of the way from one moment to the next. All else is as at the nearer of the two.
[[nodiscard]] Figure between(const Figure& from, const Figure& to, double part);

// Best first, and equals in order of joining.
void rank(std::vector<Standing>& standings);

}  // namespace fracas
