// The inside of a link: its data, and what each of its files offers to the others.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/link/clock.hpp"
#include "client/link/fallback.hpp"
#include "client/link/link.hpp"
#include "client/link/staging.hpp"
#include "proto/wire.pb.h"
#include "shared/wire/names.hpp"

namespace fracas {

// What lasts from one welcome to the next.
struct Channel {
  struct SentPacket {
    PacketNumber number = 0;
    Instant at;
    Instant due;  // of the input that it was the first to carry
    std::uint32_t commands_end = 0;
  };

  Seal seal;
  BeatClock clock;
  Fallback fallback;
  Pilot pilot;
  std::optional<SnapshotReader> reader;  // once the offered pack is here
  Beat first_beat;                       // of that pack
  Instant snapshot_at;

  std::array<SentPacket, 128> sent{};  // by number
  Instant next_send_at;
  std::uint32_t packets_sent = 0;
  std::uint32_t commands_sent = 0;
  PacketNumber heard = 0;
  std::uint32_t commands_heard = 0;
  std::uint32_t lost_up = 0;
  std::uint64_t challenge = 0;
  int answers_left = 0;
  std::optional<Angle> look;  // that the server has yet to hear
  std::optional<Angle> last_look;
  PacketNumber look_from = 0;

  bool idle = false;
  bool asleep = false;  // the room, which sends and expects nothing meanwhile
  std::uint32_t messages_received = 0;
  Instant stream_good_at;  // when it last brought a message, or had none to bring
};

struct Download {
  std::string name;  // the log's, or the pack's digest
  std::size_t size = 0;
  std::string bytes;
};

struct LinkState {
  enum class Stream { none, greeting, open };

  LinkSettings settings;
  LinkOutlet& outlet;
  PackCache& cache;
  Instant now;
  std::optional<Instant> updated_at;
  std::optional<Instant> contact_at;  // the last sign of a server that has let us in
  std::optional<Ending> ending;

  Stream stream = Stream::none;
  Instant greeted_at;
  Secret secret{};
  proto::Welcome welcome;
  std::optional<Channel> channel;
  std::uint32_t next_notice = 0;

  SharedPack pack;
  std::optional<Download> pack_download;
  Instant cache_asked_at;
  bool log_requested = false;
  std::optional<Download> log_download;
  std::optional<Result<DownloadedLog>> log;

  Staging staging;
  Scoreboard scoreboard;
  std::deque<ChatLine> chat;
  std::vector<MapVotes> ballot;
  PlayerId follow = PlayerId::none;
  std::optional<Point> roam;
  NetStats stats;

  // Only their memory lasts.
  proto::ClientPacket client_packet;
  proto::ServerPacket server_packet;
  std::string payload;
  std::string datagram;

  const Snapshot* snapshot() const {
    return channel && channel->reader ? channel->reader->newest() : nullptr;
  }
};

// link.cpp
void send(LinkState& link, const proto::ClientMessage& message);
// Time in which the link could hear nothing is no silence of the server's.
void excuse_silence(LinkState& link, Duration time);
void end(LinkState& link, Ending ending);

// messages.cpp
void handle_message(LinkState& link, std::string_view bytes);
void add_chat_line(LinkState& link, ChatLine line);

// downloads.cpp
void take_pack_offer(LinkState& link, const proto::PackOffer& offer);
void take_log_offer(LinkState& link, const proto::LogOffer& offer);
void take_chunk(LinkState& link, const proto::Chunk& chunk);
void look_for_pack(LinkState& link);
void fail_log(LinkState& link, std::string why);

// packets.cpp
enum class Carrier { udp, stream };
void receive_packet(LinkState& link, std::string_view datagram, Carrier carrier);
// `due` is when the beats that have just closed began to.
void send_packet_if_due(LinkState& link, std::optional<Instant> due);

// frames.cpp
void run_frame(LinkState& link, const Controls& controls, Duration elapsed);

}  // namespace fracas
