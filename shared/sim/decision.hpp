// What a mode's script can decide. Each decision enters the next step as an event, and is logged,
// so that a match replays without its script. Any values are safe.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "shared/state/outcome.hpp"

namespace fracas {

// Whose a variable is: an entity's, a team's, or with neither the match's.
struct Holder {
  EntityId entity = EntityId::none;
  Team team = Team::none;

  auto operator<=>(const Holder&) const = default;
};

// What a player has been sent to do about an entity or a zone.
enum class Duty : std::int32_t { none, go_to, guard };

struct Objective {
  Duty duty = Duty::none;
  EntityId entity = EntityId::none;
  ZoneId zone = ZoneId::none;

  bool operator==(const Objective&) const = default;
};

namespace decide {

// The variable is the one that the decision names.
struct SetVariable {
  Holder holder;
  std::int32_t value = 0;
};

// To a team; or to a player and their team.
struct AddScore {
  Holder holder;
  std::int32_t points = 0;
};

struct SetScore {
  EntityId character = EntityId::none;
  std::int32_t score = 0;
};

struct Finish {
  Verdict verdict = Verdict::won;
  Holder winner;
};

struct Spawn {
  KindId kind = KindId::none;
  Team team = Team::none;
  Vec at;
};

// What was carried is no longer.
struct MoveTo {
  EntityId entity = EntityId::none;
  Vec at;
};

struct Hurt {
  EntityId entity = EntityId::none;
  EntityId by = EntityId::none;
  std::int32_t amount = 0;
};

struct Heal {
  EntityId entity = EntityId::none;
  std::int32_t amount = 0;
};

struct Defeat {
  EntityId entity = EntityId::none;
  EntityId by = EntityId::none;
};

// Speed and damage are in thousandths. A part that is negative, or a shield of 0, is left alone.
struct GiveEffect {
  EntityId entity = EntityId::none;
  std::int32_t ticks = 0;
  std::int32_t speed = -1;
  std::int32_t damage = -1;
  std::int32_t shield = 0;
};

struct GiveSkill {
  EntityId character = EntityId::none;
  SkillId skill = SkillId::none;
};

struct TakeSkill {
  EntityId character = EntityId::none;
  SkillId skill = SkillId::none;
};

struct Respawn {
  EntityId character = EntityId::none;
};

// With no prop, it only drops what it carries.
struct Carry {
  EntityId character = EntityId::none;
  EntityId prop = EntityId::none;
};

struct SetObjective {
  EntityId character = EntityId::none;
  Objective objective;
};

struct OpenDoor {
  ZoneId zone = ZoneId::none;
};

struct CloseDoor {
  ZoneId zone = ZoneId::none;
};

struct Announce {
  BannerId banner = BannerId::none;
  Holder about;
  std::int32_t amount = 0;
};

struct RecordTime {
  EntityId character = EntityId::none;
  std::int32_t ticks = 0;
};

// Logs hold a verb's place here and its members in order, so new ones go last.
using Verb = std::variant<SetVariable, AddScore, SetScore, Finish, Spawn, MoveTo, Hurt, Heal,
                          Defeat, GiveEffect, GiveSkill, TakeSkill, Respawn, Carry, SetObjective,
                          OpenDoor, CloseDoor, Announce, RecordTime>;
inline constexpr std::array<std::string_view, std::variant_size_v<Verb>> verb_names{
    "set_variable",  "add_score", "set_score",   "finish",     "spawn",      "move_to", "hurt",
    "heal",          "defeat",    "give_effect", "give_skill", "take_skill", "respawn", "carry",
    "set_objective", "open_door", "close_door",  "announce",   "record_time"};

// A verb's members as numbers, and zeros after them.
using Arguments = std::array<std::int32_t, 5>;
[[nodiscard]] Arguments arguments_of(const Verb& verb);
// None for a verb of a later release.
[[nodiscard]] std::optional<Verb> verb_from(std::size_t index, const Arguments& arguments);

}  // namespace decide

struct Decision {
  decide::Verb verb;
  std::string variable;

  bool operator==(const Decision& other) const {
    return verb.index() == other.verb.index() && arguments_of(verb) == arguments_of(other.verb) &&
           variable == other.variable;
  }
};

}  // namespace fracas
