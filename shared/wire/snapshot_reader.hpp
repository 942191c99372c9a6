// Applies snapshots to the baselines that they name.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/wire/facts.hpp"
#include "shared/wire/notice.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

struct Snapshot {
  PacketNumber number = 0;
  Beat beat;
  Facts facts;
  // All that is in view but the own character, in order of id. In a crowd some are out of date.
  std::span<const Sighting> sightings;
  std::vector<Notice> notices;  // those that no earlier snapshot brought
  std::vector<Notice> rumours;
};

class SnapshotReader {
 public:
  // `next_notice` is the number of the first notice that has not been shown.
  SnapshotReader(SharedPack pack, std::uint32_t next_notice)
      : lens_(std::move(pack)), next_notice_(next_notice) {}

  // The beat of a snapshot that needs no baseline, which can be told without the pack.
  static std::optional<Beat> beat_if_whole(std::string_view bytes);

  // `number` is higher than the newest's. After an error the newest snapshot is as it was.
  [[nodiscard]] Result<> read(PacketNumber number, std::string_view bytes);

  const Lens& lens() const { return lens_; }
  // Null before the first.
  const Snapshot* newest() const { return newest_.number == 0 ? nullptr : &newest_; }
  std::uint32_t next_notice() const { return next_notice_; }

 private:
  struct Baseline {
    PacketNumber number = 0;
    Beat beat;
    std::vector<std::int32_t> numbers;
    std::vector<Sighting> sightings;
  };

  std::uint32_t read_notices(BitReader& bits);
  void read_rumours(BitReader& bits);
  Notice read_notice(BitReader& bits) const;
  void fill_gaps(const Baseline& base);
  void keep_draft(PacketNumber base);

  Lens lens_;
  std::uint32_t next_notice_;
  std::vector<Baseline> baselines_;  // oldest first
  std::vector<Baseline> spares_;
  Baseline draft_;
  Snapshot incoming_;
  Snapshot newest_;
  std::vector<Sighting> crowd_;
};

}  // namespace fracas
