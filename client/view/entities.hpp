// Draws the characters, monsters, items and projectiles of a scene.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// How one sprite is placed on the screen.
struct Pose {
  Spot centre;
  Spot scale{1, 1};  // pixels of the screen to one of the world; a negative one mirrors
  double radians = 0;
  int frame = 0;
  sf::Color tint = sf::Color::White;  // of the sheet's tinted part
  float opacity = 1;
};

void draw_sprite(Painter& painter, const Sheet& sheet, const Pose& pose);

// A kind's sprite; if it has none, a plain shape the size of its hitbox.
void draw_body(Painter& painter, const FrameContext& frame, KindId kind, const Pose& pose);

// All but the hero, who goes over the effects so that none hides them.
void draw_entities(Painter& painter, const FrameContext& frame);
void draw_hero(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
