#include "client/view/portrait.hpp"

#include "client/view/sprite.hpp"

namespace fracas::view {

void draw_portrait(Painter& painter, const sf::FloatRect& area, const Appearance& appearance,
                   sf::Color colour, Pose pose) {
  for (const auto& [sheet, placement] : portrait_of(area, appearance, colour, pose))
    draw_sprite(painter, *sheet, placement);
}

}  // namespace fracas::view
