// The entities' part of a snapshot: what differs between a viewer's baseline and its view, which of
// that fits, and the bits.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/wire/snapshot_cache.hpp"

namespace fracas {

// A client holds no more entities than this.
inline constexpr std::size_t max_client_entities = 4096;

// What an entity has gathered while it waited for a place in a snapshot.
struct Priority {
  EntityId id = EntityId::none;
  float gathered = 0;
  SnapshotCache::Spot shown;  // where it was when it last had a place
};
using Priorities = std::vector<Priority>;  // in order of id

// The three steps, in their order. It only holds memory between snapshots.
class DeltaEncoder {
 public:
  // `own` travels among the match state instead.
  void compare(const SnapshotCache& cache, std::span<const std::uint32_t> places, EntityId own,
               std::span<const VersionId> base);

  // Puts off the edits that don't fit. Nearness and waiting both raise an entity's priority, so the
  // nearest stay fresh and none starves.
  void choose(SnapshotCache& cache, std::span<const VersionId> base, Vec focus,
              std::size_t room_in_bits, Priorities& priorities);

  // Replaces `held` with what the client will have. `bits` ends at most a list's end past `limit`.
  void write(const SnapshotCache& cache, std::span<const VersionId> base, std::size_t limit,
             BitWriter& bits, std::vector<VersionId>& held);

 private:
  enum class Action : std::uint8_t { change, remove, add, replace };
  struct Edit {
    Edit(Action what, std::uint32_t in_cache, std::uint32_t in_base)
        : action(what), place(in_cache), base(in_base) {}

    Action action;
    bool chosen = true;
    std::uint32_t place;  // in the frame
    std::uint32_t base;   // in the baseline: of the entity, or else of the next
    Code code;            // once it is encoded
  };

  // Ranks by a float's exponent and the top two bits of its mantissa, which spares a sort.
  static constexpr std::size_t rank_count = 1024;
  static constexpr std::uint32_t no_edit = ~0U;

  // Gives the edit its code, and says about how many bits it will take.
  static std::size_t encode(Edit& edit, SnapshotCache& cache, std::span<const VersionId> base);
  bool all_fit(SnapshotCache& cache, std::span<const VersionId> base, std::size_t room_in_bits);
  void rank(const SnapshotCache& cache, std::span<const VersionId> base, Vec focus,
            Priorities& priorities);
  bool take_by_rank(SnapshotCache& cache, std::span<const VersionId> base, std::size_t room_in_bits,
                    Priorities& priorities);
  void write_changes(const SnapshotCache& cache, std::size_t base_size, std::size_t limit,
                     BitWriter& bits);
  void write_additions(const SnapshotCache& cache, std::span<const VersionId> base,
                       std::size_t limit, BitWriter& bits);
  void apply(const SnapshotCache& cache, std::span<const VersionId> base,
             std::vector<VersionId>& held) const;

  std::vector<Edit> edits_;  // in order of id
  // A list of edits for each rank.
  std::array<std::uint32_t, rank_count> first_of_rank_{};
  std::vector<std::uint32_t> next_of_rank_;
  Priorities raised_;
  bool crowded_ = false;
};

// Replaces `entities`. Gives whether the snapshot is crowded: it left some of the view out.
bool read_delta(const EntityCodec& codec, std::span<const EntityVersion> base, BitReader& bits,
                std::vector<EntityVersion>& entities);

}  // namespace fracas
