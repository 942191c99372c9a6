#include "server/story/scorekeeper.hpp"

#include <utility>

#include "shared/record/match_log.hpp"
#include "shared/record/translate.hpp"

namespace fracas::replay {
namespace {

void add_outcomes(const Outcomes& outcomes, UseTracker& uses, Performances& performances) {
  for (const Outcome& outcome : outcomes) {
    const StoryEvent event{outcome};
    const auto credit = uses.credit(event);
    if (!credit || !credit->is_by_weapon || outcome.actor.player == PlayerId::none) continue;
    Performance& performance = performances[outcome.actor.player];
    performance.attacks += credit->figures;
    if (credit->figures.defeats > 0 && outcome.target.player == PlayerId::none)
      ++performance.monsters;
  }
}

}  // namespace

Scorekeeper::Scorekeeper(const Pack& pack, const World& world, Performances so_far)
    : uses_(pack), performances_(std::move(so_far)) {
  uses_.end_step(world);
}

void Scorekeeper::take(const Outcomes& outcomes, const World& world) {
  add_outcomes(outcomes, uses_, performances_);
  uses_.end_step(world);
}

Performance Scorekeeper::of(PlayerId player) const {
  const auto found = performances_.find(player);
  return found == performances_.end() ? Performance{} : found->second;
}

Performances performances_in(const std::filesystem::path& log, Tick until) {
  Performances performances;
  const auto opened = MatchLog::open(log);
  if (!opened) return performances;
  UseTracker uses{*opened->pack()};
  for (auto cursor = opened->cursor(); cursor.advance() && cursor.entry().tick <= until;) {
    add_outcomes(to_outcomes(cursor.entry()), uses, performances);
    uses.end_entry(cursor.entry());
  }
  return performances;
}

}  // namespace fracas::replay
