// A course is a map with all else that a time on it depends on. Only times on one course compare.
#pragma once

#include <string>

#include "server/room/match_plan.hpp"

namespace fracas {

// Some hexadecimal digits. They change with the terrain, the rules, the script and the version of
// the simulation, but not with art, words, other maps or the limits of a match.
[[nodiscard]] std::string course_of(const MatchPlan& plan);

}  // namespace fracas
