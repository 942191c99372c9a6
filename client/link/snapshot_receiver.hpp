// Chooses the snapshots to apply, across a link's packs and connections.
#pragma once

#include <optional>
#include <utility>

#include "shared/wire/snapshot_reader.hpp"

namespace fracas {

class SnapshotReceiver {
 public:
  bool has_pack() const { return reader_.has_value(); }
  const Snapshot* newest() const { return reader_ ? reader_->newest() : nullptr; }

  // Nothing is applied until `use_pack`, and then nothing from before `first`.
  void await_pack(RoomTick first = {}) {
    if (reader_) next_reliable_ = reader_->next_reliable();
    reader_.reset();
    first_ = first;
  }
  void use_pack(SharedPack pack) { reader_.emplace(std::move(pack), next_reliable_); }
  // A new seat numbers its reliable outcomes from 0. Only while a pack is awaited.
  void begin_seat() { next_reliable_ = 0; }

  // Gives whether it is the newest now.
  [[nodiscard]] Result<bool> take(PacketNumber number, std::string_view bytes) {
    if (!reader_) return false;
    const bool is_stale =
        newest() ? number < newest()->number : SnapshotReader::room_tick_if_whole(bytes) < first_;
    if (is_stale) return false;
    return reader_->read(number, bytes).map([] { return true; });
  }

 private:
  std::optional<SnapshotReader> reader_;
  RoomTick first_;
  std::uint32_t next_reliable_ = 0;
};

}  // namespace fracas
