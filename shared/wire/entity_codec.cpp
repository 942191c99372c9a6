#include "shared/wire/entity_codec.hpp"

#include <array>
#include <bit>
#include <type_traits>

#include "shared/base/wrapping.hpp"
#include "shared/wire/quantiser.hpp"

namespace fracas {
namespace {

// Calls `visit(length, expected length, quantum, usual bits)` for the position and the velocity.
void for_each_motion(auto& state, const EntityState& expected, bool whole, const Pack& pack,
                     auto visit) {
  using Bits = std::array<unsigned, 3>;
  const Bits exact = whole ? Bits{20, 14, 12} : Bits{8, 0, 0};
  const Bits rounded = whole ? Bits{11, 2, 2} : Bits{0, 0, 1};
  const auto [position_bits, across_bits, down_bits] =
      is_predicted(pack[state.kind]) ? exact : rounded;
  const auto [position, velocity] = precision_of(state.kind, pack);
  visit(state.position.x, expected.position.x, position, position_bits);
  visit(state.position.y, expected.position.y, position, position_bits);
  visit(state.velocity.x, expected.velocity.x, velocity, across_bits);
  visit(state.velocity.y, expected.velocity.y, velocity, down_bits);
}

// Calls `visit(field, expected field, usual bits)` for the fields that travel when they change.
void for_each_change(auto& state, const EntityState& expected, auto visit) {
  const auto columns = std::bit_cast<std::array<std::int32_t, entity_field_count>>(expected);
  std::size_t column = 0;
  for_each_field(state, [&]<typename Coding>(const char* /*name*/, auto& field, Coding coding) {
    if constexpr (std::is_same_v<Coding, UsualBits>) {
      visit(field, std::bit_cast<std::remove_cvref_t<decltype(field)>>(columns[column]),
            coding.count);
    }
    ++column;
  });
}

// A change as a number that is usually small, and back.

template <typename Field>
std::uint32_t change_of(Field field, Field expected, Tick /*now*/) {
  return zigzag(wrapping_difference(std::bit_cast<std::int32_t>(field),
                                    std::bit_cast<std::int32_t>(expected)));
}
template <typename Field>
Field changed(Field expected, std::uint32_t change, Tick /*now*/) {
  return std::bit_cast<Field>(
      wrapping_sum(std::bit_cast<std::int32_t>(expected), unzigzag(change)));
}

std::uint32_t change_of(EntityFlags flags, EntityFlags expected, Tick /*now*/) {
  return number_of(flags) ^ number_of(expected);
}
EntityFlags changed(EntityFlags expected, std::uint32_t change, Tick /*now*/) {
  return EntityFlags{number_of(expected) ^ change};
}

std::uint32_t change_of(Tick tick, Tick /*expected*/, Tick now) {
  return tick == never ? 0 : zigzag((tick - now).count()) + 1;
}
Tick changed(Tick /*expected*/, std::uint32_t change, Tick now) {
  return change == 0 ? never : Tick{wrapping_sum(now.number, unzigzag(change - 1))};
}

EntityState usual_state(EntityId id, KindId kind, const Pack& pack) {
  return {.id = id, .hp = pack[kind].hp, .kind = kind};
}

}  // namespace

void EntityCodec::write(const EntityVersion& version, const EntityVersion* base,
                        BitWriter& bits) const {
  const EntityState& state = version.state;
  bits.put_number(static_cast<std::uint32_t>((room_tick - version.since).count()), 0);
  if (!base) bits.put_number(static_cast<std::uint32_t>(state.kind), 2);
  const EntityState expected =
      base ? extrapolated(*base, version.since, pack) : usual_state(state.id, state.kind, pack);
  for_each_motion(state, expected, !base, pack,
                  [&](Fixed length, Fixed guess, Quantum quantum, unsigned usual_bits) {
                    bits.put_signed(quantum.count_in(length) - quantum.count_in(guess), usual_bits);
                  });

  const bool turned = state.aim != expected.aim;
  int changes_left = 0;
  for_each_change(state, expected, [&](auto field, auto guess, unsigned /*usual_bits*/) {
    changes_left += field != guess ? 1 : 0;
  });
  const bool altered = changes_left > 0;
  bits.put_flag(turned || altered);
  if (!turned && !altered) return;
  bits.put_flag(turned);
  if (turned) {
    bits.put(to_wire_angle(state.aim), angle_bits);
    bits.put_flag(altered);
  }
  if (!altered) return;
  // Each change says whether another follows, so the fields that seldom change cost nothing.
  for_each_change(state, expected, [&](auto field, auto guess, unsigned usual_bits) {
    if (changes_left == 0) return;
    bits.put_flag(field != guess);
    if (field == guess) return;
    bits.put_number(change_of(field, guess, tick), usual_bits);
    bits.put_flag(--changes_left > 0);
  });
}

EntityVersion EntityCodec::read(EntityId id, const EntityVersion* base, BitReader& bits) const {
  const RoomTick since = room_tick - Ticks{static_cast<std::int32_t>(bits.get_number(0))};
  const KindId kind = base ? base->state.kind : static_cast<KindId>(bits.get_number(2));
  if (since > room_tick || !size_of(pack).has(kind)) bits.fail();
  if (bits.failed()) return {{.id = id}};
  const EntityState expected =
      base ? extrapolated(*base, since, pack) : usual_state(id, kind, pack);
  EntityState state = expected;
  for_each_motion(
      state, expected, !base, pack,
      [&](Fixed& length, Fixed guess, Quantum quantum, unsigned usual_bits) {
        length = quantum.times(std::int64_t{quantum.count_in(guess)} + bits.get_signed(usual_bits));
      });

  if (!bits.get_flag()) return {state, since};
  if (bits.get_flag()) {
    state.aim = from_wire_angle(bits.get(angle_bits));
    if (!bits.get_flag()) return {state, since};
  }
  bool has_more = true;
  for_each_change(state, expected, [&](auto& field, auto guess, unsigned usual_bits) {
    if (!has_more || !bits.get_flag()) return;
    field = changed(guess, bits.get_number(usual_bits), tick);
    has_more = bits.get_flag();
  });
  if (!size_of(pack).has(state) || drawable(state, pack) != state) bits.fail();
  return {state, since};
}

}  // namespace fracas
