// Another pack for a log's events.
#pragma once

#include <string>

#include "shared/base/result.hpp"
#include "shared/pack/pack.hpp"

namespace fracas::replay {

// Compiles the pack of that name or folder. A log gives kinds, skills, formations and maps by their
// places, so those of `original` get the places that they have there, and new ones follow.
[[nodiscard]] Result<SharedPack> open_in_place_of(const Pack& original, const std::string& choice);

}  // namespace fracas::replay
