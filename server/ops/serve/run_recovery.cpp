#include "server/ops/serve/run_recovery.hpp"

#include <algorithm>

#include "server/ops/store/records.hpp"
#include "server/ops/store/rooms.hpp"
#include "shared/record/match_log.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"

namespace fracas {
namespace {

// A store from a backup has the owners of another match, whose players had the same ids. So the
// name must be theirs too.
std::optional<Digest> identity_of(const Party& runner, std::span<const Owner> owners,
                                  std::span<const Visit> visits) {
  const auto owner = std::ranges::find(owners, runner.player, &Owner::player);
  const auto is_theirs = [&](const Visit& visit) {
    return visit.visitor.identity == owner->key.identity && visit.visitor.name == runner.name;
  };
  if (owner == owners.end() || std::ranges::none_of(visits, is_theirs)) return std::nullopt;
  return owner->key.identity;
}

}  // namespace

Result<> recover_runs(const UnfinishedLog& log, Tick last, Storage storage) {
  const auto opened = MatchLog::open(log.path);
  if (!opened) return fail(opened.error());
  if (!opened->pack()->script) return {};
  const auto owners = storage.store.now(saved_owners, log.origin.room);
  if (!owners) return fail(owners.error());
  storage.store.later(delete_runs_after, log.path.filename().string(), last);

  const std::vector<Visit> visits = storage.visits.all();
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
      if (run.type != OutcomeType::run) continue;
      if (const auto identity = identity_of(run.actor, *owners, visits))
        storage.results.enter(
            {*plan, *identity, run.actor.name, Ticks{run.amount}, log.path, run.tick});
    }
  }
  return {};
}

}  // namespace fracas
