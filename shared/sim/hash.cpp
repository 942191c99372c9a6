#include "shared/sim/hash.hpp"

#include <bit>

#include <xxhash.h>

#include "shared/sim/flat_hash.hpp"

namespace fracas {

static_assert(std::endian::native == std::endian::little,
              "stored hashes are of little-endian bytes");

FlatHash& FlatHash::add_bytes(std::span<const std::byte> bytes) {
  value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
  return *this;
}

std::uint64_t hash_of(const World& world) {
  // A new member of the world stops this from compiling until it is hashed.
  const auto& [tick, random, match, entities, players, labels, marches, crumbles, respawn_timers,
               history, absent_players, absent_characters] = world;
  FlatHash hash;
  hash.add(tick).add(random).add(match);
  hash.add_all(std::span{entities}).add_all(std::span{players}).add_all(std::span{marches});
  hash.add_all(std::span{crumbles}).add_all(std::span{respawn_timers});
  for (const auto& [entity, name] : labels) hash.add(entity).add_all(std::span{name});
  for (const Trace& trace : history) hash.add(trace.hash());
  // Logs of the first release have no absent players, and keep their hashes.
  if (!absent_players.empty()) {
    hash.add_all(std::span{absent_players}).add_all(std::span{absent_characters});
  }
  return hash.value();
}

}  // namespace fracas
