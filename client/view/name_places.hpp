// Where name tags go, so that none can be taken for another character's.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "client/view/plane.hpp"

namespace fracas::view {

struct Named {
  sf::FloatRect figure;  // with its health
  Spot tag;              // the size of its name
};

// For characters from front to back, the middle of each one's tag. That is over its head, or else
// under its feet. It has none if both would touch somebody else or their tag, or if it is hidden.
[[nodiscard]] std::vector<std::optional<Spot>> place_names(std::span<const Named> characters);

}  // namespace fracas::view
