#include "shared/sim/hash.hpp"

#include <bit>
#include <cstddef>
#include <cstring>

#include <xxhash.h>

#include "shared/sim/flat_hash.hpp"

namespace fracas {

static_assert(std::endian::native == std::endian::little,
              "stored hashes are of little-endian bytes");

FlatHash& FlatHash::add_bytes(std::span<const std::byte> bytes) {
  value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
  return *this;
}

namespace {

// Hashes the first `size` bytes of the records, which are the fields that rules version 1 began
// with. The later fields count only where they are in use, so that adding one keeps the hashes of
// stored logs.
template <typename Record>
void add_extended(FlatHash& hash, std::span<const Record> records, std::size_t size) {
  static constexpr Record blank;
  const auto later_fields = [&](const Record& record) {
    return std::as_bytes(std::span{&record, 1}).subspan(size);
  };
  thread_local std::vector<std::byte> firsts;
  firsts.resize(records.size() * size);
  for (std::size_t row = 0; row < records.size(); ++row)
    std::memcpy(&firsts[row * size], &records[row], size);
  hash.add_all(std::span<const std::byte>{firsts});
  for (std::uint32_t row = 0; row < records.size(); ++row) {
    const auto later = later_fields(records[row]);
    if (std::memcmp(later.data(), later_fields(blank).data(), later.size()) != 0)
      hash.add(row).add_all(later);
  }
}

}  // namespace

std::uint64_t hash_of(const World& world) {
  // A new member of the world stops this from compiling until it is hashed.
  const auto& [tick, random, match, entities, players, labels, marches, crumbles, respawn_timers,
               history, absent_players, absent_characters, contacts, incidents, variables,
               variable_names] = world;
  FlatHash hash;
  const auto add_if_any = [&](const auto& records) {
    if (!records.empty()) hash.add_all(std::span{records});
  };
  hash.add(tick).add(random);
  add_extended(hash, std::span{&match, 1}, offsetof(Match, options));
  add_extended(hash, std::span{entities}, offsetof(Entity, swing));
  add_extended(hash, std::span{players}, offsetof(Player, objective));
  hash.add_all(std::span{marches}).add_all(std::span{crumbles}).add_all(std::span{respawn_timers});
  for (const auto& [entity, name] : labels) hash.add(entity).add_all(std::span{name});
  for (const Trace& trace : history) hash.add(trace.hash());
  add_if_any(absent_players);
  add_if_any(absent_characters);
  add_if_any(contacts);
  add_if_any(incidents);
  add_if_any(variables);
  for (const std::string& name : variable_names) add_if_any(name);
  return hash.value();
}

}  // namespace fracas
