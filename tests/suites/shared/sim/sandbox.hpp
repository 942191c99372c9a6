// A small pack made in code, and a match on it that tests drive tick by tick.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"

namespace fracas::sandbox {

inline constexpr KindId hero{0}, spark{1}, bat{2}, apple{3}, laser_gun{4}, hound{5}, ledge{6},
    flag{7}, lift{8};
inline constexpr SkillId bolt{0}, whirlwind{1}, beam{2}, bomb{3}, hook{4};
inline constexpr PlayerId ann{1}, bob{2}, cat{3};

// Cells of 32 px: '#' solid, '-' platform, '^' spikes, '~' crumble, '=' unhookable, 'S' a spawn
// point.
[[nodiscard]] Map drawn_map(const std::vector<std::string_view>& rows);

// On an empty field of 960 x 320. A hero is 20 x 20 with 10 hp, so stands on the floor at y = 310.
[[nodiscard]] Pack make_pack();

// Adds a zone to the pack's map, with a class of its own.
ZoneId add_zone(Pack& pack, Box box, ZoneClass zone_class = {}, Zone zone = {});
ZoneId add_door(Pack& pack, Box box);

// Everything that the simulation has, at once: waves, a formation, loot, crumbling, teams, zones.
[[nodiscard]] Pack make_busy_pack();

// What careless or lying clients might send for players 1 to 6, and a script decide.
[[nodiscard]] std::vector<Event> random_events(Random& random);

struct Game {
  Game(Pack rules, std::vector<Placement> placements, Switch spawning = Switch::off,
       std::uint64_t seed = 1);

  void play(std::initializer_list<Event> events);
  void wait(int ticks);

  Entity& body(PlayerId id);
  Player& player(PlayerId id);
  [[nodiscard]] Outcomes all(OutcomeType type) const;

  Pack pack;
  World world;
  Outcomes outcomes;
};

}  // namespace fracas::sandbox
