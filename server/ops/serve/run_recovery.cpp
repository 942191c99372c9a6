#include "server/ops/serve/run_recovery.hpp"

#include <algorithm>

#include "server/ops/store/records.hpp"
#include "server/ops/store/rooms.hpp"
#include "shared/record/match_log.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"

namespace fracas {

Result<> recover_runs(const UnfinishedLog& log, Tick last, Storage storage) {
  const auto opened = MatchLog::open(log.path);
  if (!opened) return fail(opened.error());
  if (!opened->pack()->script) return {};
  const auto owners = storage.store.now(saved_owners, log.origin.room);
  if (!owners) return fail(owners.error());
  storage.store.later(delete_runs_after, log.path.filename().string(), last);

  std::optional<MatchPlan> plan;
  for (auto cursor = opened->cursor(); cursor.advance() && cursor.entry().tick <= last;) {
    const logfile::Entry& entry = cursor.entry();
    if (!plan) {
      const auto world = world_of(entry, *opened->pack());
      if (!world) return fail(world.error());
      plan = {opened->pack(), world->match.map, world->match.options};
    }
    // A run under other rules is of another course, which this release can't name.
    if (entry.rules_version != rules_version) continue;
    for (const Outcome& run : to_outcomes(entry)) {
      const auto owner = std::ranges::find(*owners, run.actor.player, &Owner::player);
      if (run.type != OutcomeType::run || owner == owners->end()) continue;
      storage.results.enter(
          {*plan, owner->key.identity, run.actor.name, Ticks{run.amount}, log.path, run.tick});
    }
  }
  return {};
}

}  // namespace fracas
