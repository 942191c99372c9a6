// Keeps the clients' copies of the match up to date: its pack, then snapshots with its outcomes.
#pragma once

#include <optional>

#include "server/room/running_match.hpp"
#include "server/room/seats.hpp"

namespace fracas {

class Replicator {
 public:
  Replicator(RoomContext& room, Seats& seats) : room_(room), seats_(seats) {}

  std::uint32_t match_number() const { return match_number_; }
  void begin_match(const SharedPack& pack);
  void end_match() { cache_.reset(); }
  void offer_pack(ClientStream& stream) const { stream.offer_pack(pack_, manifest_, pack_since_); }

  // After every step.
  void take_outcomes(const Outcomes& outcomes, const World& world);
  // A room that is `behind` sends fewer until it has caught up.
  void send_snapshots(const RunningMatch& match, Hold hold, Ticks countdown, Duration behind);
  void send_downloads();

 private:
  void adapt_share(Duration behind);
  void send_snapshot(const World& world, Seat& seat);

  RoomContext& room_;
  Seats& seats_;
  SharedPack pack_;
  std::shared_ptr<const Manifest> manifest_;
  RoomTick pack_since_;
  std::uint32_t match_number_ = 0;
  std::optional<SnapshotCache> cache_;
  double share_ = 1;  // of the full rate
  Duration behind_{};
  std::size_t next_viewer_ = 0;
  MatchState match_state_;
  SnapshotScratch scratch_;
};

}  // namespace fracas
