// What is written over the world: names, health, the marker of one's own character, the hint to
// pick an item, and hitboxes.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// The part of the screen that an entity's picture fills, without the clear edge of its frame.
[[nodiscard]] sf::FloatRect figure_of(const FrameContext& frame, const AnimatedEntity& entity);

void draw_tags(Painter& painter, const FrameContext& frame);
void draw_hitboxes(Painter& painter, const FrameContext& frame);

// The nearest item that a pick would take, leaving out those that a touch takes. Null if none.
[[nodiscard]] const AnimatedEntity* item_to_pick(const FrameContext& frame);

}  // namespace fracas::view
