#include "shared/sim/hash.hpp"

#include <bit>
#include <cstddef>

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
  // A match with no options and no absent players keeps the hash that it has in stored logs.
  const auto match_bytes = std::as_bytes(std::span{&match, 1});
  const auto is_zero = [](std::byte byte) { return byte == std::byte{}; };
  const auto later_fields = match_bytes.subspan(offsetof(Match, options));
  hash.add(tick).add(random).add_all(match_bytes.first(offsetof(Match, options)));
  if (!std::ranges::all_of(later_fields, is_zero)) hash.add_all(later_fields);
  hash.add_all(std::span{entities}).add_all(std::span{players}).add_all(std::span{marches});
  hash.add_all(std::span{crumbles}).add_all(std::span{respawn_timers});
  for (const auto& [entity, name] : labels) hash.add(entity).add_all(std::span{name});
  for (const Trace& trace : history) hash.add(trace.hash());
  if (!absent_players.empty()) {
    hash.add_all(std::span{absent_players}).add_all(std::span{absent_characters});
  }
  return hash.value();
}

}  // namespace fracas
