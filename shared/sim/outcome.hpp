// Everything that the simulation reports.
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

enum class OutcomeType {
  join,     // `actor` entered the match
  leave,    // `actor` left it
  spawn,    // `actor` appeared `at`; not reported for projectiles or drops
  hit,      // `actor` or a `hazard` took `amount` hp from `target`, which stood `at`
  defeat,   // the same, for the last of its hp; it follows the hit
  drop,     // `actor` left the item `target`
  collect,  // `actor` took the item `target`, and was healed by `amount`
  end,      // the `verdict`, with the winner in `actor` or `team`
  use,      // `actor` used `skill` from `at` toward `aim`; a beam reached `to`
  impact,   // `actor`'s projectile `target` ended `at`, in a blast if its `skill` has one
  wave,     // wave number `amount` began, counting from 1
};

enum class Hazard { none, spikes, ceiling, abyss };

// `won` with no winner is a win for everyone.
enum class Verdict : std::int32_t { undecided, won, drawn, lost };

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"undecided", "won", "drawn", "lost"};
  return names.at(index_of(verdict));
}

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

  bool operator==(const Outcome&) const = default;
};

using Outcomes = std::vector<Outcome>;

}  // namespace fracas
