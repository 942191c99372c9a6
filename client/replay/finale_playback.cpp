#include "client/replay/finale_playback.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "shared/record/translate.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

constexpr Ticks run_on{40};
constexpr Ticks slow_stretch{20};  // on either side of the climax
constexpr double slow_speed = 0.35;
// A script answers a blow on the next tick.
constexpr Ticks longest_verdict_delay{2};
// Of the view's height: the focus strays no further from the victim, who must be seen.
constexpr double longest_stray = 0.15;

}  // namespace

FinalePlayback::FinalePlayback(SharedPack pack, Finale finale) : pack_(std::move(pack)) {
  World& world = finale.world;
  climax_ = world.tick + Ticks{static_cast<std::int32_t>(finale.steps.size())};
  finale.steps.resize(finale.steps.size() + run_on.count());
  add_tick(world);
  for (const std::vector<Event>& events : finale.steps) {
    std::ranges::move(step(world, *pack_, events), std::back_inserter(outcomes_));
    add_tick(world);
  }
  cast_roles(world);
  scene_.tick = ticks_.back().tick().number;
  advance({});
}

void FinalePlayback::add_tick(const World& world) {
  LoggedTick& logged = ticks_.emplace_back();
  to_view(world, *pack_, adding_to(logged.texts), logged.view);
}

void FinalePlayback::cast_roles(const World& world) {
  const auto best = std::ranges::max_element(world.players, {}, &Player::score);
  protagonist_ = best == world.players.end() ? PlayerId::none : best->id;
  for (const Outcome& outcome : outcomes_) {
    if (outcome.tick < climax_ - longest_verdict_delay || outcome.tick > climax_) continue;
    const bool is_blow = outcome.type == OutcomeType::defeat;
    const bool is_feat = outcome.type == OutcomeType::announce || outcome.type == OutcomeType::end;
    if (is_blow || (is_feat && !has_blow())) {
      if (outcome.actor.player != PlayerId::none) protagonist_ = outcome.actor.player;
    }
    if (is_blow) {
      victim_ = outcome.target.entity;
      victim_at_ = point_of(outcome.at);
    }
  }
  const Player* player = find_player(world, protagonist_);
  character_ = player ? player->character : EntityId::none;
  scene_.focus = player ? point_of(character_of(world, *player).position) : victim_at_;
}

bool FinalePlayback::advance(Duration elapsed) {
  const double before = scene_.tick;
  const bool is_slow = std::abs(before - climax_.number) < slow_stretch.count();
  double tick = before + std::chrono::duration<double, Ticks::period>{elapsed}.count() *
                             (is_slow ? slow_speed : 1);
  const bool begins_again = tick >= ticks_.back().tick().number;
  if (begins_again) tick = ticks_.front().tick().number;

  const auto place = static_cast<std::size_t>(tick - ticks_.front().tick().number);
  build_scene(ticks_[place], &ticks_[place + 1], tick, *pack_, scene_);
  scene_.outcomes.clear();
  std::ranges::copy_if(outcomes_, std::back_inserter(scene_.outcomes), [&](const Outcome& outcome) {
    return before < outcome.tick.number && outcome.tick.number <= tick;
  });
  find_focus();
  return begins_again;
}

void FinalePlayback::find_focus() {
  const EntityState* attacker = logfile::find_row(scene_.entities, character_);
  if (!has_blow()) {
    if (attacker) scene_.focus = point_of(attacker->position);
    return;
  }
  const EntityState* standing = logfile::find_row(scene_.entities, victim_);
  const Point victim = standing ? point_of(standing->position) : victim_at_;
  const Point other = attacker ? point_of(attacker->position) : victim;
  const double stray = longest_stray * to_pixels(pack_->view.y);
  scene_.focus = {victim.x + std::clamp((other.x - victim.x) / 2, -2 * stray, 2 * stray),
                  victim.y + std::clamp((other.y - victim.y) / 2, -stray, stray)};
}

}  // namespace fracas
