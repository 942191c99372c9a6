// An entity as others see it, and its bits in a snapshot.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/sim/world.hpp"
#include "shared/wire/beat.hpp"
#include "shared/wire/bits.hpp"

namespace fracas {

// The fields that seldom change, in their order on the wire. Each is 0 for "none".
enum class Trait { stance, hp, player, team, skill, lifetime, strides, born_at };
inline constexpr std::size_t trait_count = 8;

// A foreseen entity has exact lengths and follows its course from `since` on, so a projectile is
// sent once. Any other is rounded to the lens's quantum, and is news for as long as it moves.
struct Sighting {
  EntityId id = EntityId::none;
  KindId kind = KindId::none;
  Beat since;  // when it was like this
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t velocity_x = 0;
  std::int32_t velocity_y = 0;
  std::int32_t aim = 0;  // in 256ths of a turn
  std::array<std::int32_t, trait_count> traits{};

  bool operator==(const Sighting&) const = default;
  std::int32_t operator[](Trait trait) const { return traits[index_of(trait)]; }
  std::int32_t& operator[](Trait trait) { return traits[index_of(trait)]; }
  bool is_moving() const { return velocity_x != 0 || velocity_y != 0; }
};

[[nodiscard]] std::int32_t to_wire_angle(Angle angle);
[[nodiscard]] Angle from_wire_angle(std::int32_t parts);

// Turns the entities of one pack into sightings and bits, and back.
class Lens {
 public:
  explicit Lens(SharedPack pack);

  const Pack& pack() const { return *pack_; }
  // Whether it moves predictably, and is drawn at a client's predicted tick.
  bool is_foreseen(KindId kind) const { return foreseen_[index_of(kind)] != 0; }

  // To the nearest quantum, which is about a pixel of the screen, and back.
  std::int32_t rounded(Fixed length) const;
  Fixed length_of(std::int32_t quanta) const;

  Sighting sight(const Entity& entity, Tick tick, Beat beat) const;
  // Where its course has taken it by `beat`.
  Sighting advanced(Sighting sighting, Beat beat) const;
  // Whether `earlier` already says all that `now` does.
  bool still_holds(const Sighting& earlier, const Sighting& now) const;
  // What it says of the entity at `beat`, which is the match's `tick`. A rounded one stays put.
  Entity entity_of(const Sighting& sighting, Tick tick, Beat beat) const;

  // With no `base` it is written whole. The id is left to the caller.
  void write(const Sighting& sighting, const Sighting* base, Beat beat, BitWriter& bits) const;
  // What it gives is safe to draw, unless the reader has failed.
  Sighting read(EntityId id, const Sighting* base, Beat beat, BitReader& bits) const;

 private:
  Fixed gravity_on(const Sighting& sighting) const;
  bool is_valid(const Sighting& sighting) const;

  SharedPack pack_;
  Fixed quantum_;
  std::vector<std::uint8_t> foreseen_;
};

}  // namespace fracas
