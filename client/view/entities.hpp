// Draws the characters, monsters, items and projectiles of a scene.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/sprite.hpp"

namespace fracas::view {

// A kind's sprite, or the player's chosen character in its place. With no sprite, a plain shape the
// size of its hitbox.
void draw_body(Painter& painter, const FrameContext& frame, KindId kind, const Placement& placement,
               PlayerId player = PlayerId::none);

// How far above its origin an entity's head ends, with any hat, in pixels of the world.
[[nodiscard]] double stature_of(const FrameContext& frame, const EntityState& state);

// All but the hero, who goes over the effects so that none hides them.
void draw_entities(Painter& painter, const FrameContext& frame);
void draw_hero(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
