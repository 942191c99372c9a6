// What a player is doing at one moment, whatever the keys or the gamepad.
#pragma once

#include <variant>

#include "client/scene/scene.hpp"

namespace fracas {

struct Controls {
  Direction direction;
  bool jump = false;
  bool hook = false;  // cast again and again until it catches, and then held
  // Used again and again while it is held, as often as its cooldown allows.
  SkillId attack = SkillId::none;
  // The way the character faces, a direction, or the point of the world under the pointer.
  std::variant<std::monostate, Angle, Point> aim;
  bool pick = false;  // picks each time that it turns true
};

}  // namespace fracas
