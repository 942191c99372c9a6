#include "server/story/use_tracker.hpp"

#include <algorithm>
#include <utility>

#include "shared/record/stored_world.hpp"

namespace fracas::replay {
namespace {

EntityId later_by(EntityId id, std::int32_t count) {
  return EntityId{number_of(id) + static_cast<std::uint32_t>(count)};
}

}  // namespace

UseTracker::Use* UseTracker::follow(const StoryEvent& outcome) {
  if (next_entity_ != EntityId::none) {
    next_entity_ = std::max(
        {next_entity_, later_by(outcome.actor.entity, 1), later_by(outcome.target.entity, 1)});
  }
  if (outcome.skill == SkillId::none) return nullptr;
  if (outcome.type == OutcomeType::use) {
    const Use use{outcome};
    const auto* shot = std::get_if<Shot>(&(*pack_)[outcome.skill].effect);
    striking_ = shot ? nullptr : &(instant_ = use);
    if (shot && next_entity_ != EntityId::none) {
      shots_[std::exchange(next_entity_, later_by(next_entity_, shot->count))] = use;
    }
    return nullptr;
  }
  if (outcome.type == OutcomeType::impact) {
    const auto later = shots_.upper_bound(outcome.target.entity);
    striking_ = later == shots_.begin() ? nullptr : &std::prev(later)->second;
    return nullptr;
  }
  const bool fits = striking_ && striking_->actor.entity == outcome.actor.entity &&
                    striking_->skill == outcome.skill;
  return fits ? striking_ : nullptr;
}

std::optional<UseTracker::Credit> UseTracker::credit(const StoryEvent& outcome) {
  Use* use = follow(outcome);
  // Somebody else may play the character by the time that its shot lands.
  Credit credit{.by = use ? use : &outcome};
  const SkillId skill = credit.by->skill;
  credit.is_by_weapon = skill == SkillId::none || skill != (*pack_)[pack_->player_kind].hook;
  // An obstacle is cover, and to strike it is to miss.
  const bool is_cover =
      outcome.target.kind != KindId::none && (*pack_)[outcome.target.kind].role == Role::obstacle;
  if (outcome.type == OutcomeType::use) {
    credit.figures.uses = 1;
  } else if (outcome.type == OutcomeType::hit && !is_cover) {
    credit.figures.uses_that_hit = use && !std::exchange(use->has_hit, true) ? 1 : 0;
    credit.figures.damage = outcome.amount;
  } else if (outcome.type == OutcomeType::defeat && !is_cover) {
    credit.figures.defeats = 1;
  } else {
    return std::nullopt;
  }
  return credit;
}

void UseTracker::forget_landed(const auto& entities) {
  std::erase_if(shots_, [&](const auto& shot) {
    const auto& [first, use] = shot;
    const auto flying =
        std::ranges::lower_bound(entities, first, {}, [](const auto& each) { return each.id; });
    return flying == entities.end() ||
           flying->id >= later_by(first, std::get<Shot>((*pack_)[use.skill].effect).count);
  });
}

void UseTracker::end_entry(const logfile::Entry& entry) {
  striking_ = nullptr;
  if (!entry.keyframe) return;
  const EntityId next = next_entity_of(*entry.keyframe);
  // After a gap, a projectile may be of a shot that the log lacks.
  if (std::exchange(next_entity_, next) != next) shots_.clear();
  forget_landed(entry.view.entities);
}

void UseTracker::end_step(const World& world) {
  striking_ = nullptr;
  next_entity_ = world.match.next_entity;
  if (world.tick.number % ticks_per_second == 0) forget_landed(world.entities);
}

}  // namespace fracas::replay
