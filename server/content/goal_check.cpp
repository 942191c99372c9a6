#include "server/content/goal_check.hpp"

#include <algorithm>

#include "shared/pack/schema.hpp"

namespace fracas {
namespace {

// Of the kinds that a map or its waves bring, and of what those drop.
std::vector<KindId> kinds_on(const Pack& pack, const Map& map) {
  std::vector<KindId> kinds{pack.player_kind};
  const auto add = [&](KindId kind) {
    if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
  };
  for (const Placement& placement : map.placements) add(placement.kind);
  for (const Wave& wave :
       map.level == LevelId::none ? std::span<const Wave>{} : pack[map.level].waves) {
    for (const Spawn& spawn : wave.spawns) add(spawn.kind);
    if (wave.formation != FormationId::none) std::ranges::for_each(pack[wave.formation].rows, add);
  }
  for (std::size_t i = 0; i < kinds.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    for (const Loot& loot : pack[kinds[i]].drops) add(loot.kind);
  }
  return kinds;
}

bool can_score(const Pack& pack, const Map& map) {
  return pack.scroll || pack.script || std::ranges::any_of(kinds_on(pack, map), [&](KindId kind) {
           return pack[kind].score > 0 && (kind != pack.player_kind || pack.rules.players_fight);
         });
}

// Empty if it may be reached.
std::string why_hopeless(const Pack& pack, const Map& map) {
  const Rules& rules = pack.rules;
  const bool has_time_limit = rules.time_limit < longest_match;
  const bool level_ends = map.level != LevelId::none && !pack[map.level].repeats;
  const bool scores = can_score(pack, map);
  switch (rules.goal) {
    case Goal::score:
      if (!scores) return "nothing on it scores";
      return map.score_limit == 0 && !has_time_limit
                 ? "it has neither a score_limit nor a time_limit"
                 : "";
    case Goal::survive:
      return level_ends || has_time_limit || (scores && map.score_limit > 0)
                 ? ""
                 : "it has no level that ends, and no limit";
    case Goal::gather:
      return std::ranges::any_of(kinds_on(pack, map),
                                 [&](KindId kind) { return pack[kind].role == Role::item; })
                 ? ""
                 : "it has no item to gather";
    case Goal::last_alive:
    case Goal::script:
      break;
  }
  return "";
}

}  // namespace

void warn_of_hopeless_goals(const Pack& pack, Draft& draft) {
  for (const Map& map : pack.maps) {
    if (const std::string why = why_hopeless(pack, map); !why.empty())
      draft.warnings.add(draft.place_at(path_to("maps", map.name)),
                         R"(the goal can never be reached on the map "{}": {})", map.name, why);
  }
}

}  // namespace fracas
