#include "client/link/predicted_uses.hpp"

#include <algorithm>

namespace fracas {
namespace {

constexpr std::size_t max_predicted_uses = 64;

}  // namespace

bool PredictedUses::add(RoomTick room_tick, SkillId skill) {
  if (!uses_.empty() && uses_.back().room_tick == room_tick) return false;
  if (uses_.size() == max_predicted_uses) uses_.erase(uses_.begin());
  uses_.push_back({room_tick, skill});
  return true;
}

bool PredictedUses::confirm(RoomTick room_tick, SkillId skill) {
  const auto has_its_skill = [&](const Use& use) { return use.skill == skill; };
  auto meant = std::ranges::find_if(
      uses_, [&](const Use& use) { return has_its_skill(use) && use.room_tick == room_tick; });
  // Or else the server has applied the oldest late.
  if (meant == uses_.end()) meant = std::ranges::find_if(uses_, has_its_skill);
  if (meant == uses_.end()) return false;
  // Those before it were refused. Their order tells, not their room ticks, for the clock can go
  // back.
  const auto later = std::next(meant);
  uses_.erase(std::remove_if(uses_.begin(), later, has_its_skill), later);
  return true;
}

}  // namespace fracas
