// Writes one viewer's snapshots, each as a delta against the last that the viewer acknowledged.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/wire/delta_encoder.hpp"
#include "shared/wire/match_state.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

// Leaves room for the other fields of a `proto::ServerPacket`.
inline constexpr std::size_t max_snapshot_bytes = max_payload_bytes - 28;

struct Viewpoint {
  Box area;
  Vec focus;                         // what is nearer to it is kept fresher
  PlayerId player = PlayerId::none;  // whose outcomes are in the reliable outcome queue
};

// Memory that all of a room's writers reuse.
struct SnapshotScratch {
  BitWriter bits;
  std::vector<std::uint32_t> places;
  DeltaEncoder edits;
};

class SnapshotWriter {
 public:
  // A baseline serves for this long; after that a snapshot is whole.
  static constexpr Ticks baseline_life{100};

  // Replaces `bytes` with the snapshot that will travel as packet `number`. Only the match
  // state and one reliable outcome can take it past `wanted_bytes`, and never past the maximum.
  void write(PacketNumber number, SnapshotCache& cache, const Viewpoint& viewpoint,
             const MatchState& match_state, const ReliableOutcomes& reliable,
             SnapshotScratch& scratch, std::string& bytes,
             std::size_t wanted_bytes = max_snapshot_bytes);

  // Gives that snapshot's room tick, unless it is unknown or no newer than the baseline.
  std::optional<RoomTick> acknowledge(PacketNumber number, ReliableOutcomes& reliable);

  // Worth calling a little before `write`.
  void prefetch_baseline() const;

  // For a new match, whose entities take the old ids again.
  void forget();

 private:
  // What a client knows once it has applied a snapshot: only what was really sent.
  struct Sent {
    PacketNumber number = 0;
    RoomTick room_tick;
    std::uint32_t reliable_end = 0;
    std::vector<std::int32_t> numbers;
    std::vector<VersionId> held;
  };

  void drop_oldest(std::size_t count);
  void write_unreliable(const SnapshotCache& cache, const Viewpoint& viewpoint, std::size_t limit,
                        BitWriter& bits) const;

  // The first `count_` are in use, oldest first; the rest lend their memory.
  std::vector<Sent> sent_;
  std::size_t count_ = 0;
  bool has_baseline_ = false;  // which is the first
  RoomTick last_room_tick_;
  Priorities priorities_;
};

}  // namespace fracas
