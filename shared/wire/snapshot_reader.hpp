// Applies snapshots to the baselines that they name.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/wire/extrapolation.hpp"
#include "shared/wire/match_state.hpp"
#include "shared/wire/outcome_codec.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

struct Snapshot {
  PacketNumber number = 0;
  RoomTick room_tick;
  MatchState match_state;
  // All that is in view but the own character, in order of id. In a crowd some are out of date.
  std::span<const EntityVersion> entities;
  std::vector<TimedOutcome> reliable;  // those that no earlier snapshot brought
  std::vector<TimedOutcome> unreliable;
};

class SnapshotReader {
 public:
  // `next_reliable` is the number of the first reliable outcome that has not been shown.
  SnapshotReader(SharedPack pack, std::uint32_t next_reliable)
      : pack_(std::move(pack)), next_reliable_(next_reliable) {}

  // The room tick of a snapshot that needs no baseline, which can be told without the pack.
  static std::optional<RoomTick> room_tick_if_whole(std::string_view bytes);

  // `number` is higher than the newest's. After an error the newest snapshot is as it was.
  [[nodiscard]] Result<> read(PacketNumber number, std::string_view bytes);

  // Null before the first.
  const Snapshot* newest() const { return newest_.number == 0 ? nullptr : &newest_; }
  std::uint32_t next_reliable() const { return next_reliable_; }

 private:
  struct Baseline {
    PacketNumber number = 0;
    RoomTick room_tick;
    std::vector<std::int32_t> numbers;
    std::vector<EntityVersion> entities;
  };

  std::uint32_t read_reliable(BitReader& bits);
  void read_unreliable(BitReader& bits);
  TimedOutcome read_timed_outcome(BitReader& bits) const;
  void fill_gaps(const Baseline& base);
  void keep_draft(PacketNumber base);

  SharedPack pack_;
  std::uint32_t next_reliable_;
  std::vector<Baseline> baselines_;  // oldest first
  std::vector<Baseline> spares_;
  Baseline draft_;
  Snapshot incoming_;
  Snapshot newest_;
  std::vector<EntityVersion> crowd_;
};

}  // namespace fracas
