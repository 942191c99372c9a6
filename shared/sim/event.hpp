// Everything that can enter the simulation. An event states intent only: what comes of it is up to
// the pack. Any values are safe, and an event that can't apply does nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/sim/decision.hpp"

namespace fracas {

// 400 ms.
inline constexpr Ticks longest_rewind{24};

// Each is -1, 0 or 1.
struct Direction {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const Direction&) const = default;
};

enum class Controller : std::int32_t { person, bot };

// What is held down from now until the next move. A jump starts when `jump` turns true.
struct Move {
  Direction direction;
  bool jump = false;
  bool hook = false;  // an attack casts the hook, which catches only while this is held

  bool operator==(const Move&) const = default;
};

// Where the character is seen to aim. It decides nothing, so a few a second are enough.
struct Look {
  Angle aim;

  bool operator==(const Look&) const = default;
};

struct Attack {
  SkillId skill = SkillId::none;
  std::optional<Angle> aim;  // else the way the character faces
  // An attack of tick T strikes rewindable targets where they stood at tick T - 1 - rewind.
  Ticks rewind{};

  bool operator==(const Attack&) const = default;
};

struct Pick {
  bool operator==(const Pick&) const = default;
};

// An absent player comes back as they left, on their old team.
struct Join {
  std::string name;
  Controller controller = Controller::person;
  Team team = Team::none;  // else the smallest, where there are teams

  bool operator==(const Join&) const = default;
};

struct Leave {
  bool may_return = false;  // the match keeps the player among the absent

  bool operator==(const Leave&) const = default;
};

// Somebody else plays this character from now on.
struct TakeOver {
  std::string name;
  Controller controller = Controller::person;

  bool operator==(const TakeOver&) const = default;
};

// Unless it is forced, it costs the character its life, and nobody scores for that.
struct ChangeTeam {
  Team team = Team::none;
  bool forced = false;

  bool operator==(const ChangeTeam&) const = default;
};

// The rest come from an operator, a scenario or the script, and have no player.
struct Remove {
  EntityId entity = EntityId::none;

  bool operator==(const Remove&) const = default;
};

// The best score so far wins.
struct EndMatch {
  bool operator==(const EndMatch&) const = default;
};

// The match stops here, and nothing decides it any more.
struct Abort {
  bool abandoned = false;  // because everybody has left

  bool operator==(const Abort&) const = default;
};

struct Event {
  PlayerId player = PlayerId::none;
  std::variant<Move, Look, Attack, Pick, Join, Leave, TakeOver, ChangeTeam, Remove, EndMatch, Abort,
               Decision>
      action;

  bool operator==(const Event&) const = default;
};

}  // namespace fracas
