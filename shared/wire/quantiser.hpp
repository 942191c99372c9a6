// How coarsely snapshots carry lengths and angles.
#pragma once

#include <cstdint>

#include "shared/sim/queries.hpp"
#include "shared/state/entity_state.hpp"

namespace fracas {

constexpr std::int32_t divide_to_nearest(std::int32_t value, std::int32_t divisor) {
  return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

// The step between the lengths that can be sent.
struct Quantum {
  Fixed size = hair;

  // `length` is no greater than `farthest`, and nor is what comes back.
  std::int32_t count_in(Fixed length) const { return divide_to_nearest(length.units, size.units); }
  Fixed times(std::int64_t count) const { return within_world(count * size.units); }
  Vec rounded(Vec vector) const { return {times(count_in(vector.x)), times(count_in(vector.y))}; }
};

// About a pixel of the screen.
inline Quantum quantum_of(const Pack& pack) {
  if (pack.view.x >= pixels(700)) return {pixels(1)};
  return {pack.view.x >= pixels(350) ? pixels(1) / 2 : pixels(1) / 4};
}

struct Precision {
  Quantum position;
  Quantum velocity;
};

// Prediction needs exact lengths. A velocity is finer than a position, as it adds up over ticks.
inline Precision precision_of(KindId kind, const Pack& pack) {
  if (is_predicted(pack[kind])) return {};
  const Quantum quantum = quantum_of(pack);
  return {quantum, {quantum.size / 2}};
}

inline constexpr unsigned angle_bits = 8;

constexpr std::uint32_t to_wire_angle(Angle angle) {
  constexpr std::int32_t parts = 1 << angle_bits;
  return static_cast<std::uint32_t>(divide_to_nearest(wrapped(angle).tenths * parts, full_turn) %
                                    parts);
}

constexpr Angle from_wire_angle(std::uint32_t parts) {
  return {divide_to_nearest(static_cast<std::int32_t>(parts) * full_turn, 1 << angle_bits)};
}

// As a client will get it.
inline EntityState quantised(EntityState state, const Pack& pack) {
  if (!is_predicted(pack[state.kind])) {
    const Precision precision = precision_of(state.kind, pack);
    state.position = precision.position.rounded(state.position);
    state.velocity = precision.velocity.rounded(state.velocity);
  }
  // A projectile's velocity says which way it points.
  const bool aims = pack[state.kind].role != Role::projectile;
  state.aim = aims ? from_wire_angle(to_wire_angle(state.aim)) : Angle{};
  return state;
}

}  // namespace fracas
