#include "shared/wire/sighting.hpp"

#include <algorithm>
#include <utility>

#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

constexpr std::int32_t angle_parts = 256;
constexpr unsigned angle_bits = 8;
// A rounded velocity is finer than a rounded position, as it adds up over ticks.
constexpr std::int32_t velocity_parts = 2;

// The bits of `Trait::stance`.
constexpr std::int32_t airborne = 1;
constexpr std::int32_t faces_left = 2;
constexpr std::int32_t invincible = 4;

// The orders of the numbers, chosen for their usual sizes.
struct Orders {
  unsigned position;
  unsigned velocity_x;
  unsigned velocity_y;
};
constexpr Orders orders_for(bool foreseen, bool whole) {
  if (foreseen) return whole ? Orders{20, 14, 12} : Orders{8, 0, 0};
  return whole ? Orders{11, 2, 2} : Orders{0, 0, 1};
}
constexpr std::array<unsigned, trait_count> trait_orders{2, 2, 7, 1, 2, 7, 2, 8};

Fixed quantum_for(Vec view) {
  if (view.x >= pixels(700)) return pixels(1);
  return view.x >= pixels(350) ? pixels(1) / 2 : pixels(1) / 4;
}

std::int32_t divide_to_nearest(std::int32_t value, std::int32_t divisor) {
  return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

// start + rate * count, wrapping.
std::int32_t moved_on(std::int32_t start, std::int32_t rate, std::int64_t count) {
  return static_cast<std::int32_t>(static_cast<std::uint64_t>(start) +
                                   static_cast<std::uint64_t>(rate) *
                                       static_cast<std::uint64_t>(count));
}

Fixed within(std::int64_t units, Fixed limit) {
  return {static_cast<std::int32_t>(std::clamp<std::int64_t>(units, -limit.units, limit.units))};
}

}  // namespace

std::int32_t to_wire_angle(Angle angle) {
  return divide_to_nearest(wrapped(angle).tenths * angle_parts, full_turn) % angle_parts;
}

Angle from_wire_angle(std::int32_t parts) {
  return {divide_to_nearest(parts * full_turn, angle_parts)};
}

Lens::Lens(SharedPack pack) : pack_(std::move(pack)), quantum_(quantum_for(pack_->view)) {
  for (const Kind& kind : pack_->kinds) {
    const bool lies_about = kind.role == Role::item && !std::holds_alternative<Drift>(kind.motion);
    foreseen_.push_back(is_rewindable(kind) || lies_about ? 0 : 1);
  }
}

std::int32_t Lens::rounded(Fixed length) const {
  return divide_to_nearest(length.units, quantum_.units);
}

Fixed Lens::length_of(std::int32_t quanta) const {
  return within(std::int64_t{quanta} * quantum_.units, farthest);
}

Sighting Lens::sight(const Entity& entity, Tick tick, Beat beat) const {
  Sighting seen{.id = entity.id, .kind = entity.kind, .since = beat};
  if (is_foreseen(entity.kind)) {
    seen.x = entity.position.x.units;
    seen.y = entity.position.y.units;
    seen.velocity_x = entity.velocity.x.units;
    seen.velocity_y = entity.velocity.y.units;
  } else {
    seen.x = rounded(entity.position.x);
    seen.y = rounded(entity.position.y);
    seen.velocity_x = rounded(entity.velocity.x * velocity_parts);
    seen.velocity_y = rounded(entity.velocity.y * velocity_parts);
  }
  const Kind& kind = (*pack_)[entity.kind];
  // A projectile's velocity says which way it points, and it has no hp to show.
  if (kind.role != Role::projectile) {
    const bool walks = std::holds_alternative<Walk>(kind.motion);
    seen.aim = to_wire_angle(entity.aim);
    seen[Trait::stance] = (walks && !entity.grounded ? airborne : 0) |
                          (entity.facing < 0 ? faces_left : 0) |
                          (is_invincible(entity, tick) ? invincible : 0);
    seen[Trait::hp] = entity.hp;
  }
  seen[Trait::player] = static_cast<std::int32_t>(entity.player);
  seen[Trait::team] = number_of(entity.team);
  seen[Trait::skill] = number_of(entity.skill) + 1;
  if (entity.expires_at != never) {
    seen[Trait::lifetime] = std::max(1, (entity.expires_at - tick).count());
  }
  seen[Trait::strides] = entity.strides;
  if (kind.role == Role::player) seen[Trait::born_at] = entity.born_at.number;
  return seen;
}

Fixed Lens::gravity_on(const Sighting& sighting) const {
  if (sighting[Trait::skill] == 0 || (*pack_)[sighting.kind].role != Role::projectile) return {};
  const auto* shot = std::get_if<Shot>(&(*pack_)[SkillId{sighting[Trait::skill] - 1}].effect);
  return shot ? shot->gravity : Fixed{};
}

Sighting Lens::advanced(Sighting sighting, Beat beat) const {
  const std::int64_t ticks = (beat - sighting.since).count();
  if (is_foreseen(sighting.kind)) {
    const std::int32_t gravity = gravity_on(sighting).units;
    sighting.x = moved_on(sighting.x, sighting.velocity_x, ticks);
    sighting.y = moved_on(moved_on(sighting.y, sighting.velocity_y, ticks), gravity,
                          ticks * (ticks + 1) / 2);
    sighting.velocity_y = moved_on(sighting.velocity_y, gravity, ticks);
  } else {
    sighting.x = wrapping_sum(sighting.x, moved_on(0, sighting.velocity_x, ticks) / velocity_parts);
    sighting.y = wrapping_sum(sighting.y, moved_on(0, sighting.velocity_y, ticks) / velocity_parts);
  }
  if (sighting[Trait::lifetime] != 0) {
    sighting[Trait::lifetime] = moved_on(sighting[Trait::lifetime], -1, ticks);
  }
  sighting.since = beat;
  return sighting;
}

bool Lens::still_holds(const Sighting& earlier, const Sighting& now) const {
  return (is_foreseen(now.kind) || !now.is_moving()) && advanced(earlier, now.since) == now;
}

Entity Lens::entity_of(const Sighting& sighting, Tick tick, Beat beat) const {
  const Sighting now = advanced(sighting, beat);
  Entity entity{.id = now.id, .kind = now.kind};
  if (is_foreseen(now.kind)) {
    entity.position = {within(now.x, farthest), within(now.y, farthest)};
    entity.velocity = {within(now.velocity_x, top_speed), within(now.velocity_y, top_speed)};
  } else {
    entity.position = {length_of(sighting.x), length_of(sighting.y)};
    entity.velocity = {length_of(now.velocity_x) / velocity_parts,
                       length_of(now.velocity_y) / velocity_parts};
  }
  const Kind& kind = (*pack_)[now.kind];
  if (kind.role == Role::projectile) {
    entity.facing = entity.velocity.x < Fixed{} ? -1 : 1;
    entity.aim = angle_of(entity.velocity);
    entity.hp = kind.hp;
  } else {
    entity.facing = (now[Trait::stance] & faces_left) != 0 ? -1 : 1;
    entity.aim = from_wire_angle(now.aim);
    entity.hp = now[Trait::hp];
    entity.grounded =
        std::holds_alternative<Walk>(kind.motion) && (now[Trait::stance] & airborne) == 0;
    if ((now[Trait::stance] & invincible) != 0) entity.shielded_until = never;
  }
  entity.player = static_cast<PlayerId>(now[Trait::player]);
  entity.team = Team{now[Trait::team]};
  entity.skill = SkillId{now[Trait::skill] - 1};
  if (now[Trait::lifetime] != 0) {
    entity.expires_at = tick + std::clamp(Ticks{now[Trait::lifetime]}, Ticks{0}, longest_match);
  }
  entity.strides = now[Trait::strides];
  entity.born_at = Tick{now[Trait::born_at]};
  return entity;
}

void Lens::write(const Sighting& sighting, const Sighting* base, Beat beat, BitWriter& bits) const {
  bits.put_number(static_cast<std::uint32_t>((beat - sighting.since).count()), 0);
  if (!base) bits.put_number(static_cast<std::uint32_t>(sighting.kind), 2);
  const Sighting expected = base ? advanced(*base, sighting.since) : Sighting{};
  const Orders orders = orders_for(is_foreseen(sighting.kind), base == nullptr);
  bits.put_signed(wrapping_difference(sighting.x, expected.x), orders.position);
  bits.put_signed(wrapping_difference(sighting.y, expected.y), orders.position);
  bits.put_signed(wrapping_difference(sighting.velocity_x, expected.velocity_x), orders.velocity_x);
  bits.put_signed(wrapping_difference(sighting.velocity_y, expected.velocity_y), orders.velocity_y);

  const bool turned = sighting.aim != expected.aim;
  const bool altered = sighting.traits != expected.traits;
  bits.put_flag(turned || altered);
  if (!turned && !altered) return;
  bits.put_flag(turned);
  if (turned) {
    bits.put(static_cast<std::uint32_t>(sighting.aim), angle_bits);
    bits.put_flag(altered);
  }
  if (!altered) return;
  for (std::size_t i = 0; i < trait_count; ++i) {
    const std::int32_t change = wrapping_difference(sighting.traits[i], expected.traits[i]);
    bits.put_flag(change != 0);
    if (change != 0) bits.put_signed(change, trait_orders[i]);
  }
}

Sighting Lens::read(EntityId id, const Sighting* base, Beat beat, BitReader& bits) const {
  const Beat since = beat - Ticks{static_cast<std::int32_t>(bits.get_number(0))};
  Sighting sighting{.id = id, .since = since};
  if (base) {
    sighting = advanced(*base, since);
  } else {
    sighting.kind = static_cast<KindId>(bits.get_number(2));
    if (index_of(sighting.kind) >= pack_->kinds.size()) bits.fail();
  }
  if (bits.failed()) return sighting;
  const Orders orders = orders_for(is_foreseen(sighting.kind), base == nullptr);
  sighting.x = wrapping_sum(sighting.x, bits.get_signed(orders.position));
  sighting.y = wrapping_sum(sighting.y, bits.get_signed(orders.position));
  sighting.velocity_x = wrapping_sum(sighting.velocity_x, bits.get_signed(orders.velocity_x));
  sighting.velocity_y = wrapping_sum(sighting.velocity_y, bits.get_signed(orders.velocity_y));

  if (since > beat) bits.fail();
  if (!bits.get_flag()) return sighting;
  if (bits.get_flag()) {
    sighting.aim = static_cast<std::int32_t>(bits.get(angle_bits));
    if (!bits.get_flag()) return sighting;
  }
  for (std::size_t i = 0; i < trait_count; ++i) {
    if (bits.get_flag()) {
      sighting.traits[i] = wrapping_sum(sighting.traits[i], bits.get_signed(trait_orders[i]));
    }
  }
  if (!is_valid(sighting)) bits.fail();
  return sighting;
}

bool Lens::is_valid(const Sighting& sighting) const {
  const auto at_most = [&](Trait trait, auto limit) {
    return sighting[trait] >= 0 && std::cmp_less_equal(sighting[trait], limit);
  };
  return at_most(Trait::skill, pack_->skills.size()) && at_most(Trait::team, max_teams) &&
         at_most(Trait::hp, (*pack_)[sighting.kind].hp) && at_most(Trait::born_at, never.number) &&
         at_most(Trait::strides, never.number);
}

}  // namespace fracas
