// Characters and emotes in the menus.
#pragma once

#include "client/screens/gui/text.hpp"
#include "client/view/figure.hpp"

namespace fracas::screens {

struct Client;

// It looks to the right, and stands on the area's bottom edge. A square area suits it best.
void draw_portrait(Client& client, Rect area, const Appearance& appearance, sf::Color colour,
                   Pose pose);

void draw_cutout(Client& client, const view::Cutout& cutout);

}  // namespace fracas::screens
