// A chosen character on its own, as on a card.
#pragma once

#include "client/view/figure.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// It looks to the right, and stands on the area's bottom edge. A square area suits it best.
void draw_portrait(Painter& painter, const sf::FloatRect& area, const Appearance& appearance,
                   sf::Color colour, Pose pose);

}  // namespace fracas::view
