// One frame of a match as it should be drawn, from a live connection or a log alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/sim/world.hpp"

namespace fracas {

// In pixels of the world.
struct Point {
  double x = 0;
  double y = 0;
};

constexpr Point point_of(Vec vector) { return {to_pixels(vector.x), to_pixels(vector.y)}; }

// An entity in play, already predicted or interpolated to this frame.
struct Figure {
  EntityId id = EntityId::none;
  KindId kind = KindId::none;
  PlayerId player = PlayerId::none;
  Team team = Team::none;
  Point position;
  Point velocity;  // per tick
  int facing = 1;
  Angle aim;
  int hp = 0;
  SkillId skill = SkillId::none;
  bool grounded = false;
  bool invincible = false;
  bool giving_way = false;     // a platform that was stood on, or an item about to expire
  std::optional<int> strides;  // of a formation's member: its animation frame
  Tick born_at;                // changes when a character respawns
};

// A line of the scoreboard.
struct Standing {
  PlayerId player = PlayerId::none;
  std::string name;
  Team team = Team::none;
  Controller controller = Controller::person;
  int score = 0;
  int defeats = 0;
  int falls = 0;
  std::optional<int> ping_ms;
  std::uint64_t alias = 0;  // the same for a person whenever they come to this server
};

struct Scene {
  double tick = 0;  // with the part of a tick that has passed
  Match match;
  double view_top = 0;  // `match.view_top`, moved on to this frame
  Point focus;          // what the camera follows
  std::vector<Figure> figures;
  std::vector<Crumble> crumbles;
  std::optional<Player> own;  // whom this client plays, with cooldowns as predicted
  Outcomes outcomes;          // those that show for the first time in this frame
};

}  // namespace fracas
