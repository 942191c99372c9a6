// A room's end of one connection: sealed packets each way, as datagrams or on the stream. It lasts
// beyond its stream, for as long as its seat has no newer connection.
#pragma once

#include <optional>

#include "server/room/client_stream.hpp"
#include "server/room/input_buffer.hpp"
#include "server/room/path.hpp"
#include "server/room/send_budget.hpp"

namespace fracas {

// Where a client wants to look while it has no character in play.
struct ViewRequest {
  PlayerId follow = PlayerId::none;
  std::optional<Vec> roam;
};

class ClientChannel {
 public:
  ClientChannel(RoomContext& room, const Applicant& applicant, PacketNumber first_packet);

  ClientStream& stream() { return stream_; }
  const ClientStream& stream() const { return stream_; }
  InputBuffer& input() { return input_; }
  const ViewRequest& view_request() const { return view_request_; }
  // That of its datagrams once they are verified, unless that may be a hub's; else its stream's.
  const Address& address() const {
    return path_.verified() && !is_relayed_ ? *path_.verified() : stream_address_;
  }
  bool wants_stream() const { return wants_stream_; }
  std::optional<int> ping_ms() const;
  // Of the newest snapshot that was acknowledged.
  RoomTick seen() const { return seen_; }

  // `from` is nothing on the stream. Returns whether the packet was the client's own.
  bool receive(std::string_view datagram, const std::optional<Address>& from,
               ReliableOutcomes& reliable);

  bool is_due_a_snapshot() const;
  void send_snapshot(SnapshotCache& cache, const Viewpoint& viewpoint,
                     const MatchState& match_state, const ReliableOutcomes& reliable,
                     SnapshotScratch& scratch);
  void prefetch_baseline() const { snapshots_.prefetch_baseline(); }
  void forget_baselines() { snapshots_.forget(); }

 private:
  bool uses_stream() const { return wants_stream_ && stream_.is_open(); }
  void verify_address(const Path::Arrival& arrival);
  void take_acknowledgement(const proto::ClientPacket& packet, ReliableOutcomes& reliable);
  void take_input(const proto::ClientPacket& packet, PacketNumber number);
  void probe();

  RoomContext& room_;
  ClientStream stream_;
  Address stream_address_;
  bool is_relayed_;
  Seal seal_;
  Path path_;
  InputBuffer input_;
  SnapshotWriter snapshots_;
  SendBudget budget_;
  RateLimiter packets_;

  // Of the newest packet.
  PacketNumber heard_ = 0;
  RoomTick heard_on_;
  Instant heard_at_;
  bool wants_stream_ = false;
  ViewRequest view_request_;

  Instant datagram_heard_at_;
  std::uint64_t lost_ = 0;
  RoomTick seen_;
  std::optional<double> ping_ms_;
  RoomTick next_snapshot_on_;
  RoomTick next_probe_on_;
};

}  // namespace fracas
