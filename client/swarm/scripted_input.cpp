#include "client/swarm/scripted_input.hpp"

#include <algorithm>

namespace fracas {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds time_between_attacks{500};

}  // namespace

ScriptedInput::ScriptedInput(std::uint32_t seed, std::uint32_t player, Instant now)
    : turned_at_(now) {
  std::seed_seq seeds{seed, player};
  random_.seed(seeds);
  direction_.x = between(0, 1) * 2 - 1;
  aim_at_turn_ = {between(0, full_turn - 1)};
  turn(now);
  next_jump_at_ = in_a_second_or_so(now);
  next_pick_at_ = in_a_second_or_so(now);
  next_attack_at_ = now + milliseconds{between(0, time_between_attacks.count())};
}

int ScriptedInput::between(int low, int high) {
  return std::uniform_int_distribution{low, high}(random_);
}

Instant ScriptedInput::in_a_second_or_so(Instant now) {
  return now + milliseconds{between(500, 1500)};
}

void ScriptedInput::turn(Instant now) {
  // Mostly level: down drops a walker through its platform.
  direction_ = {-direction_.x, between(0, 2) == 0 ? between(0, 1) * 2 - 1 : 0};
  tenths_per_tick_ = between(10, 60) * direction_.x;
  turned_at_ = now;
  next_turn_at_ = in_a_second_or_so(now);
}

Controls ScriptedInput::controls(Instant now, SkillId weapon) {
  const Ticks since_turn = std::chrono::floor<Ticks>(now - turned_at_);
  const Angle aim =
      wrapped({aim_at_turn_.tenths + since_turn.count() % full_turn * tenths_per_tick_});
  if (now >= next_turn_at_) {
    aim_at_turn_ = aim;
    turn(now);
  }
  if (now >= next_jump_at_) {
    jump_until_ = now + milliseconds{between(100, 350)};
    next_jump_at_ = in_a_second_or_so(now);
  }
  Controls controls{.direction = direction_, .jump = now < jump_until_, .aim = aim};
  if (now >= next_attack_at_) {
    controls.attack = weapon;
    // On the room tick, unless a stall has lost it.
    next_attack_at_ =
        std::max(next_attack_at_ + time_between_attacks, now + time_between_attacks / 2);
  }
  if (now >= next_pick_at_) {
    controls.pick = true;
    next_pick_at_ = in_a_second_or_so(now);
  }
  return controls;
}

}  // namespace fracas
