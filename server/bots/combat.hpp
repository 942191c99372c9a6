// When a bot attacks, with what, and how well it aims.
#pragma once

#include <optional>

#include "server/bots/situation.hpp"

namespace fracas::bots {

class Trigger {
 public:
  [[nodiscard]] std::optional<Attack> consider(const Situation& situation);

 private:
  bool had_target_ = false;
  Tick ready_at_;
};

[[nodiscard]] bool has_aimed_weapon(const Situation& situation);

// Where to stand to hit a foe with a weapon that fires in one direction only. None for any other.
[[nodiscard]] std::optional<Vec> firing_post(const Situation& situation, const Entity& foe);

}  // namespace fracas::bots
