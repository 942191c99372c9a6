// Everything that the simulation reports, and the one table of its types.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/angle.hpp"

namespace fracas {

// Logs and snapshots hold these numbers, so a new type goes last.
enum class OutcomeType : std::uint32_t {
  join,      // `actor` entered the match
  leave,     // `actor` left it
  spawn,     // `actor` appeared `at`; not reported for projectiles or drops
  hit,       // `actor` or a `hazard` took `amount` hp from `target`, which stood `at`
  defeat,    // the same, for the last of its hp; it follows the hit
  drop,      // `actor` left the item or prop `target`
  collect,   // `actor` took the item `target`, and was healed by `amount`
  end,       // the `verdict`, with the winner in `actor` or `team`
  use,       // `actor` used `skill` from `at` toward `aim`; a beam reached `to`
  impact,    // `actor`'s projectile `target` ended `at`, in a blast if its `skill` has one
  wave,      // wave number `amount` began, counting from 1
  enter,     // `actor` entered the `zone`
  exit,      // `actor` left it
  touch,     // `actor` met the prop `target`
  carry,     // `actor` took up the prop `target`; a drop follows
  pick,      // `actor` pressed the key for picking up; only reported for a script to hear
  announce,  // the script's `banner`, about `actor` or `team`, with an `amount`
  tell,      // the same, for a personal banner
  run,       // `actor` ran the map in `amount` ticks
};

// Who is told, besides the players that are its actor or target.
enum class Audience {
  nobody,
  nearby,      // whoever has it in view, unless that packet is lost
  small_room,  // the same, or all of a small room if its subject is a player
  everybody,   // each exactly once
};

struct OutcomeInfo {
  std::string_view name;
  // For fracas-replay. `sentence_of` there says what may stand in braces.
  std::string_view sentence;
  Audience audience = Audience::nearby;
  bool carries_names = false;  // a client may hear of its players before the roster does, or after
  bool in_story = true;        // `fracas-replay events` tells it; the others are there for drawing
};

constexpr OutcomeInfo info_of(OutcomeType type) {
  using enum OutcomeType;
  switch (type) {
    case join:
      return {"join", "{actor} joined.", Audience::small_room, true};
    case leave:
      return {"leave", "{actor} left.", Audience::small_room, true};
    case spawn:
      return {"spawn", "{actor} appeared at {at}."};
    case hit:
      return {"hit", "{cause} hit {target}{with_skill} for {amount}."};
    case defeat:
      return {"defeat", "{cause} defeated {target}{with_skill}.", Audience::small_room};
    case drop:
      return {"drop", "{actor} dropped {target}."};
    case collect:
      return {"collect", "{actor} picked up {target}."};
    case end:
      return {"end", "The match {verdict}.", Audience::everybody, true};
    case use:
      return {.name = "use", .sentence = "{actor} used {skill} at {at}.", .in_story = false};
    case impact:
      return {.name = "impact",
              .sentence = "The {target} of {actor} ended at {at}.",
              .in_story = false};
    case wave:
      return {.name = "wave",
              .sentence = "Wave {amount} began.",
              .audience = Audience::everybody,
              .in_story = false};
    case enter:
      return {"enter", "{actor} entered {zone}."};
    case exit:
      return {"exit", "{actor} left {zone}.", Audience::nobody};
    case touch:
      return {"touch", "{actor} touched {target}.", Audience::nobody};
    case carry:
      return {"carry", "{actor} took up {target}."};
    case pick:
      return {.name = "pick",
              .sentence = "{actor} pressed the key for picking up.",
              .audience = Audience::nobody,
              .in_story = false};
    case announce:
      return {"announce", "{banner}", Audience::everybody, true};
    case tell:
      return {"tell", "To {actor}: {banner}", Audience::nobody};
    case run:
      return {"run", "{actor} finished a run in {time}.", Audience::small_room};
  }
  return {};
}

inline constexpr std::uint32_t outcome_type_count = [] {
  std::uint32_t count = 0;
  while (!info_of(OutcomeType{count}).name.empty()) ++count;
  return count;
}();

// Logs and snapshots hold the numbers of these two as well.
enum class Hazard : std::uint32_t { none, spikes, ceiling, abyss };
inline constexpr std::array hazard_names{"", "spikes", "ceiling", "abyss"};

// `won` with no winner is a win for everyone.
enum class Verdict : std::int32_t { undecided, won, drawn, lost };
inline constexpr std::array verdict_names{"undecided", "won", "drawn", "lost"};

constexpr std::string_view name_of(Hazard hazard) { return hazard_names.at(index_of(hazard)); }
constexpr std::string_view name_of(Verdict verdict) { return verdict_names.at(index_of(verdict)); }

// An entity as it was known then, for it may be gone when the outcome is read.
struct Party {
  EntityId entity = EntityId::none;
  KindId kind = KindId::none;
  PlayerId player = PlayerId::none;  // only for a player's character
  std::string name;                  // empty if it goes by its kind

  bool operator==(const Party&) const = default;
};

struct Outcome {
  OutcomeType type = OutcomeType::spawn;
  Tick tick;
  Party actor;
  Party target;
  SkillId skill = SkillId::none;
  Hazard hazard = Hazard::none;
  std::int32_t amount = 0;
  Vec at;
  Vec to;
  Angle aim;
  Team team = Team::none;
  Verdict verdict = Verdict::undecided;
  ZoneId zone = ZoneId::none;  // look it up with `Map::zone`
  BannerId banner = BannerId::none;

  bool operator==(const Outcome&) const = default;
  // Whom it befell.
  const Party& subject() const { return target.entity == EntityId::none ? actor : target; }
};

using Outcomes = std::vector<Outcome>;

}  // namespace fracas
