// What the server sends and the camera shows must agree on this.
#pragma once

#include "shared/pack/pack.hpp"

namespace fracas {

// How far beyond `view_around` its character a player is told of entities, on every side.
inline Fixed view_margin(const Pack& pack) { return pack.view.x / 16; }

}  // namespace fracas
