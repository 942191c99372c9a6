// Where the parts of the HUD go, and the whole of it drawn.
#pragma once

#include "client/view/banners.hpp"
#include "client/view/briefing.hpp"
#include "client/view/minimap.hpp"

namespace fracas::view {

// Pixels of the screen to one of the interface. It never grows so large that the corners meet.
[[nodiscard]] float interface_unit(Spot window, float interface_scale);

// The middle of the window, where no panel of the HUD reaches.
[[nodiscard]] sf::FloatRect clear_of_hud(Spot window, float unit);

struct HudLayout {
  Spot vitals;    // their top left
  Spot headline;  // its top centre
  Spot feed;      // its top right
  Spot leaders;   // their bottom right
};

// The HUD keeps close to the stage, and stands beside one that leaves it room.
[[nodiscard]] HudLayout lay_out_hud(const FrameContext& frame);

// `minimap` may be null.
void draw_hud(Painter& painter, const FrameContext& frame, const Feed& feed, const Banners& banners,
              const Briefing& briefing, const Minimap* minimap);

}  // namespace fracas::view
