// The maps on which a pack's script has failed. Each is put off for longer with every failure, so
// that a broken mode floods neither the disk nor the operator's log.
#pragma once

#include <chrono>
#include <map>
#include <utility>

#include "server/room/match_plan.hpp"
#include "shared/wire/room_tick.hpp"

namespace fracas {

class FailedScripts {
 public:
  static constexpr std::chrono::seconds first_wait{15};
  static constexpr std::chrono::seconds longest_wait = std::chrono::minutes{16};

  void note_failure(const MatchPlan& plan, RoomTick now) {
    Failure& failure = failures_[key_of(plan)];
    failure.wait = std::clamp(2 * failure.wait, first_wait, longest_wait);
    failure.ends = now + Ticks{failure.wait};
  }
  void forget(const MatchPlan& plan) { failures_.erase(key_of(plan)); }
  void forget_all() { failures_.clear(); }

  // 0 for a match that may start.
  Ticks wait_for(const MatchPlan& plan, RoomTick now) const {
    const auto found = failures_.find(key_of(plan));
    return found == failures_.end() || found->second.ends <= now ? Ticks{}
                                                                 : found->second.ends - now;
  }

 private:
  struct Failure {
    std::chrono::seconds wait{};
    RoomTick ends;
  };

  static std::pair<Digest, MapId> key_of(const MatchPlan& plan) {
    return {plan.pack->digest, plan.map};
  }

  std::map<std::pair<Digest, MapId>, Failure> failures_;
};

}  // namespace fracas
