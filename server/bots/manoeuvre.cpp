#include "server/bots/manoeuvre.hpp"

#include <algorithm>

#include "shared/base/overloaded.hpp"

namespace fracas::bots {
namespace {

// Which way to push along one axis to stop at a point, given the distance that braking takes.
std::int32_t steer(Fixed gap, Fixed speed, Fixed top, Fixed braking) {
  const std::int32_t ticks_to_stop =
      braking > Fixed{} ? floor_divide(magnitude(speed), braking) : 0;
  const Fixed left = gap - scaled(speed, std::min(ticks_to_stop, 60), 2);
  return magnitude(left) * 2 <= top ? 0 : sign_of(left);
}

Direction steer_for(Vec target, const Kind& kind, const Entity& body) {
  const Vec gap = target - body.position;
  return std::visit(Overloaded{
                        [&](const Walk& walk) {
                          const bool in_air = !body.grounded && walk.air_acceleration > Fixed{};
                          const Fixed braking = in_air ? walk.air_acceleration : walk.acceleration;
                          return Direction{steer(gap.x, body.velocity.x, walk.speed, braking), 0};
                        },
                        [&](const Fly& fly) {
                          return Direction{
                              steer(gap.x, body.velocity.x, fly.speed, fly.acceleration),
                              steer(gap.y, body.velocity.y, fly.speed, fly.acceleration)};
                        },
                        [&](const auto&) { return Direction{sign_of(gap.x), sign_of(gap.y)}; },
                    },
                    kind.motion);
}

}  // namespace

Move keys_for(const Manoeuvre& manoeuvre, const Kind& kind, const Entity& body, Tick now) {
  const Tick next = now + Ticks{1};
  const auto is_jumping_since = [&](Tick start) {
    return start <= next && next < start + manoeuvre.jump_for;
  };
  return {
      next < manoeuvre.steers_from ? manoeuvre.opening : steer_for(manoeuvre.target, kind, body),
      is_jumping_since(manoeuvre.jump_at) || is_jumping_since(manoeuvre.jump_again_at),
      manoeuvre.hook_at <= next && next < manoeuvre.let_go_at};
}

std::optional<Attack> cast_for(const Manoeuvre& manoeuvre, const Kind& kind, const Entity& body,
                               Tick now) {
  if (manoeuvre.hook_at != now + Ticks{1}) return std::nullopt;
  return Attack{kind.hook, angle_of(manoeuvre.hold - body.position)};
}

}  // namespace fracas::bots
