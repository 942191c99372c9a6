// Writes one viewer's snapshots, each as a delta against the last that the viewer acknowledged.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/wire/edits.hpp"
#include "shared/wire/facts.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

// Leaves room for the other fields of a `proto::ServerPacket`.
inline constexpr std::size_t max_snapshot_bytes = max_payload_bytes - 28;

struct Viewpoint {
  Box area;
  Vec focus;                         // what is nearer to it is kept fresher
  PlayerId player = PlayerId::none;  // whose outcomes are in the notice queue
};

// Memory that all of a room's writers reuse.
struct SnapshotScratch {
  BitWriter bits;
  std::vector<std::uint32_t> places;
  Edits edits;
};

class SnapshotWriter {
 public:
  // A baseline serves for this long; after that a snapshot is whole.
  static constexpr Ticks baseline_life{100};

  // Replaces `bytes` with the snapshot that will travel as packet `number`.
  void write(PacketNumber number, Frame& frame, const Viewpoint& viewpoint, const Facts& facts,
             const NoticeQueue& notices, SnapshotScratch& scratch, std::string& bytes);

  // Gives that snapshot's beat, unless it is unknown or no newer than the baseline.
  std::optional<Beat> acknowledge(PacketNumber number, NoticeQueue& notices);

  // Worth calling a little before `write`.
  void prefetch_baseline() const;

  // For a new match, whose entities take the old ids again.
  void forget();

 private:
  // What a client knows once it has applied a snapshot: only what was really sent.
  struct Sent {
    PacketNumber number = 0;
    Beat beat;
    std::uint32_t notices_end = 0;
    std::vector<std::int32_t> numbers;
    std::vector<Held> held;
  };

  void drop_oldest(std::size_t count);
  void write_rumours(const Frame& frame, const Viewpoint& viewpoint, BitWriter& bits) const;

  // The first `count_` are in use, oldest first; the rest lend their memory.
  std::vector<Sent> sent_;
  std::size_t count_ = 0;
  bool has_baseline_ = false;  // which is the first
  Beat last_beat_;
  Priorities priorities_;
};

}  // namespace fracas
