// One frame of a match as it should be drawn, from a live connection or a log alike.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/base/appearance.hpp"
#include "shared/sim/hud.hpp"
#include "shared/sim/world.hpp"
#include "shared/state/entity_state.hpp"

namespace fracas {

// In pixels of the world.
struct Point {
  double x = 0;
  double y = 0;
};

constexpr Point point_of(Vec vector) { return {to_pixels(vector.x), to_pixels(vector.y)}; }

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
  bool ready = false;
  bool moderates = false;
  int best_time = 0;  // in ticks; 0 for none
  Appearance appearance;
  int monsters = 0;  // of the defeats
};

// Best first, and equals in order of joining.
inline void rank(std::vector<Standing>& standings) {
  std::ranges::sort(standings, {}, [](const Standing& line) {
    return std::pair{-std::int64_t{line.score}, line.player};
  });
}

// When each of a character's timed effects wears off.
struct EffectTimers {
  Tick speed;
  Tick damage;
  Tick shield;
};

inline EffectTimers timers_of(const Entity& character) {
  return {character.speed.until, character.damage.until, character.shielded_until};
}

// An emote above a player's character.
struct Bubble {
  static constexpr double lifetime = 150;

  PlayerId player = PlayerId::none;
  Emote emote = Emote::none;
  double age = 0;  // in ticks, below `lifetime`
};

struct Scene {
  double tick = 0;  // with the part of a tick that has passed
  Match match;
  double view_top = 0;                // `match.view_top`, moved on to this frame
  Point focus;                        // what the camera follows
  std::vector<EntityState> entities;  // those in play, predicted or interpolated to this frame
  std::vector<Crumble> crumbles;
  std::optional<Player> own;  // whom this client plays, with cooldowns as predicted
  std::vector<Reading> readings;
  std::vector<Marker> markers;
  std::vector<Bubble> bubbles;
  // Of who is played or followed.
  ZoneId objective = ZoneId::none;
  EffectTimers timers;
  Outcomes outcomes;  // those that show for the first time in this frame
};

}  // namespace fracas
