// What a frame needs besides its scene: who is watching, and how they like it shown.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <SFML/System/Vector2.hpp>

#include "client/scene/scene.hpp"

namespace fracas {

struct ViewOptions {
  bool hitboxes = false;
  bool shake = true;
  bool hud = true;  // off behind a menu or the results
  float interface_scale = 1;
  bool animates_still_scene = false;  // else what is seen moves only with the match
  bool verdict = false;               // as a banner, where no results follow
};

// As they are printed on the keys, such as "WASD" or "Space". An empty one is not mentioned.
struct KeyNames {
  std::string move;
  std::string jump;
  std::string attack;
  std::string second_skill;
  std::string switch_weapon;
  std::string pick;
  std::string extra_skill;           // where the hook has the second skill's button
  std::vector<std::string> weapons;  // by skill: what takes it in hand. It may be shorter
};

struct Viewer {
  // Whom a spectator or a replay follows. A player is `Scene::own` instead.
  PlayerId followed = PlayerId::none;
  // The weapon that the attack button fires, else the one that the character holds.
  SkillId weapon = SkillId::none;
  // Where to draw the crosshair, in pixels of the target.
  std::optional<sf::Vector2i> pointer;
  // For name tags and scores, in any order.
  std::span<const Standing> standings;
  KeyNames keys;
  bool aims = false;         // with the pointer or a stick
  bool awaits_play = false;  // in the lobby, or during the countdown
  // The player as they were at this point of their best run.
  std::optional<EntityState> ghost;
};

}  // namespace fracas
