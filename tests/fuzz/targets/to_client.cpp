// A server that holds its keys, and so can send a client any message, snapshot or pack.
#include "client/link/interpolation_buffer.hpp"
#include "client/link/prediction.hpp"
#include "proto/admin.pb.h"
#include "proto/wire.pb.h"
#include "server/room/match_cycle.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/pack/load.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"
#include "tests/netsim/simulation.hpp"

namespace fracas::fuzz {
namespace {

using namespace std::chrono_literals;

enum class Down { message = 1, packet, frames, draw, ask_for_log, reconnect, wait, pack, snapshot };

constexpr ConnectionId victims_connection{7};

// A digest's first byte chooses among the sample packs, so that a script outlives changes to them.
class Victim : private LinkOutlet, private PackCache {
 public:
  Victim() : link_({}, *this, *this) { link_.connected({}, now_); }

  void play(const Line<Down>& line) {
    if (line.act == Down::message) link_.receive_message(line.bytes, now_);
    if (line.act == Down::packet) receive_packet(line.bytes);
    if (line.act == Down::frames) run_frames(line.number % 8);
    if (line.act == Down::ask_for_log) link_.request_log();
    if (line.act == Down::reconnect) link_.connected({}, now_);
    if (line.act == Down::wait) now_ += std::chrono::seconds{line.number % 100};
    if (line.act == Down::draw && link_.scene())
      draw(link_.pack(), *link_.scene(), link_.standings());
  }

  Fate fate() const { return link_.scene() && link_.own() ? Fate::accepted : Fate::refused; }

 private:
  void receive_packet(const std::string& payload) {
    if (payload.size() > max_payload_bytes) return;
    std::string datagram;
    seal_.seal(payload, datagram);
    link_.receive_datagram(datagram, now_);
  }

  void run_frames(std::uint64_t count) {
    while (count-- > 0) {
      ++frames_;
      link_.update(now_ += std::chrono::ceil<Duration>(Ticks{1}), {{frames_ / 5 % 3 - 1, 0},
                                                                   frames_ % 8 < 4,
                                                                   frames_ % 32 < 9,
                                                                   SkillId{frames_ % 4},
                                                                   Point{9, 9}});
    }
  }

  void send_message(std::string /*message*/) override {}
  void send_datagram(std::string_view /*datagram*/) override {}
  SharedPack find(const Digest& digest) override {
    return digest[0] < sample_packs().size() ? sample_packs()[digest[0]] : nullptr;
  }
  void keep(const Digest& /*digest*/, const SharedPack& /*pack*/) override {}

  Instant now_{1h};
  Link link_;
  Seal seal_{Side::server, victims_connection, {}};
  int frames_ = 0;
};

// What a real room sends to somebody who joins in the middle of a match.
std::vector<Line<Down>> overhear(std::size_t pack) {
  silence_diagnostics_below(Severity::error);
  netsim::Simulation simulation{{.playlist = playlist_of(sample_packs()[pack]), .bots = 3}};
  simulation.add_peer({}).hand = netsim::restless_hand();
  simulation.run(countdown_time + 2s);
  netsim::Peer& peer = simulation.add_peer({.name = "Ada"}, {.round_trip = 10ms});
  peer.hand = netsim::restless_hand();
  std::vector<Line<Down>> lines;
  peer.tamper = [&](const std::string& bytes) {
    proto::ServerMessage message;
    message.ParseFromString(bytes);
    if (message.has_welcome())
      message.mutable_welcome()->set_connection(number_of(victims_connection));
    if (message.has_pack())
      message.mutable_pack()->mutable_digest()->front() = static_cast<char>(pack);
    lines.push_back({Down::message, 0, message.SerializeAsString()});
    lines.push_back({Down::frames, 3});  // the room answers packets that must have been sent
  };
  simulation.tap = [&](const netsim::Datagram& datagram) {
    if (datagram.client != peer.address) return;
    std::string payload;
    std::ignore = Seal{Side::client, peer.stream->connection, peer.stream->secret}.open(
        datagram.bytes, payload);
    lines.push_back({Down::packet, 0, payload});
    lines.push_back({Down::frames, 2});
  };
  simulation.run(300ms);
  simulation.room().say("Last orders");
  simulation.room().end_match();
  simulation.run(100ms);
  lines.push_back({Down::draw});
  return lines;
}

// One of each message that a short match doesn't bring.
std::vector<Line<Down>> rarer_messages() {
  std::array<proto::ServerMessage, 10> messages;
  messages[0].mutable_log()->set_name("../match.fracaslog");
  messages[0].mutable_log()->set_size(3);
  messages[1].mutable_chunk()->set_download(proto::DOWNLOAD_LOG);
  messages[1].mutable_chunk()->set_data("log");
  write_sketch(Terrain{pixels(1, 1), {}, 2, {Ground::solid, Ground::spikes}},
               *messages[2].mutable_ballot()->add_choices()->mutable_sketch());
  messages[2].mutable_ballot()->add_votes(1);
  messages[3].mutable_pack()->set_digest(std::string(Digest{}.size(), 'x'));
  messages[3].mutable_pack()->set_size(5);
  messages[4].mutable_chunk()->set_data("pack");
  messages[5].mutable_lobby()->set_motd("Be kind\nHave fun");
  messages[6].mutable_tally()->add_lines()->set_name("Ada");
  messages[7].mutable_called_vote()->set_kind(proto::Proposal::KICK);
  proto::admin::Reply leaders;
  leaders.mutable_leaderboard()->add_players()->set_name("Ada");
  messages[8].set_admin(leaders.SerializeAsString());
  messages[9].mutable_refusal()->set_reason(proto::Refusal::BANNED);
  messages[9].mutable_refusal()->set_until(1);
  messages[9].mutable_refusal()->set_detail("why");
  std::vector<Line<Down>> lines{{Down::ask_for_log}};
  for (const auto& message : messages)
    lines.push_back({Down::message, 0, message.SerializeAsString()});
  return lines;
}

}  // namespace

Fate feed_client(std::string_view input) {
  Victim victim;
  Fate fate = Fate::refused;
  for (const Line<Down>& line : read_script<Down>(input)) {
    victim.play(line);
    fate = std::max(fate, victim.fate());
  }
  return fate;
}

Seeds client_seeds() {
  Seeds seeds;
  for (std::size_t pack = 0; pack < sample_packs().size(); ++pack) {
    seeds.push_back(write_script(overhear(pack)));
  }
  seeds.push_back(seeds.front() + write_script(rarer_messages()));
  return seeds;
}

Fate feed_snapshots(std::string_view input) {
  SharedPack pack = sample_packs().front();
  SnapshotReader reader{pack, 0};
  PacketNumber number = 0;
  Fate fate = Fate::refused;
  for (const auto& [act, choice, bytes] : read_script<Down>(input)) {
    if (act == Down::pack) reader = {pack = sample_packs()[choice % sample_packs().size()], 0};
    if (act != Down::snapshot || !reader.read(++number, bytes)) continue;
    const Snapshot& snapshot = *reader.newest();
    demand(std::ranges::adjacent_find(snapshot.entities, std::greater_equal{},
                                      &EntityVersion::id) == snapshot.entities.end(),
           "entities are in order of id");
    InterpolationBuffer{}.add(snapshot, *pack);
    if (auto prediction = Prediction::from(snapshot, *pack)) {
      prediction->run_to(snapshot.room_tick + Ticks{2}, {});
      std::ignore = prediction->guess({.move = Move{{1, 1}, true}, .attack = Attack{SkillId{0}}});
      fate = Fate::accepted;
    }
  }
  return fate;
}

Seeds snapshot_seeds() {
  Seeds seeds;
  for (std::size_t pack = 0; pack < sample_packs().size(); ++pack) {
    std::vector<Line<Down>> lines{{Down::pack, pack}};
    for (const Line<Down>& line : overhear(pack)) {
      proto::ServerPacket packet;
      if (line.act != Down::packet || !packet.ParseFromString(line.bytes)) continue;
      lines.push_back({Down::snapshot, 0, packet.snapshot()});
    }
    seeds.push_back(write_script(lines));
  }
  return seeds;
}

Fate feed_received_pack(std::string_view input) {
  const Result<SharedPack> pack = load_pack(std::string{input});
  if (!pack) return Fate::refused;
  silence_diagnostics_below(Severity::error);
  simulate(*pack, (*pack)->rotation.front());
  // A room with a bot, and a view, cost ten times as much, so they get a share of the packs.
  if ((*pack)->digest[0] % 4 != 0) return Fate::accepted;
  netsim::Simulation simulation{{.playlist = playlist_of(*pack), .bots = 2}};
  netsim::Peer& peer = simulation.add_peer({}, {.round_trip = 10ms});
  peer.hand = netsim::restless_hand();
  for (int cache = 0; cache < 3; ++cache) {
    simulation.run(200ms);
    if (peer.link().scene()) draw(*pack, *peer.link().scene(), peer.link().standings());
  }
  demand(peer.link().stats().decode_errors == 0, "a client can read what a room makes of any pack");
  return Fate::accepted;
}

Seeds received_pack_seeds() {
  Seeds seeds;
  for (const SharedPack& pack : sample_packs()) {
    // Readers skip a field that they don't know. This one is there to make the pack one that is
    // drawn.
    std::string bytes = pack->bytes;
    while (sha256(bytes)[0] % 4 != 0) bytes += write_script<int>({{99}});
    seeds.push_back(bytes);
  }
  return seeds;
}

}  // namespace fracas::fuzz
