// Clients who hold their keys, and so can say anything to a room.
#include <google/protobuf/text_format.h>

#include "proto/wire.pb.h"
#include "server/net/greeting.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/wire/pack_manifest.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"

namespace fracas::fuzz {
namespace {

enum class Up {
  hello = 1,
  ready,
  message,
  packet,
  switch_client,
  move_port,
  close,
  ticks,
  wait,
  end,
  seconds,
  steer
};

class Callers : private RoomOutlet {
 public:
  explicit Callers(const SharedPack& pack)
      : pack_(pack),
        room_({.playlist = playlist_of(pack), .max_players = 2, .local = true}, {}, *this,
              recorder_, observer_) {}

  void play(const Line<Up>& line) {
    Caller& caller = callers_[turn_];
    const auto& [act, number, bytes] = line;
    if (act == Up::hello) greet(bytes);
    if (act == Up::ready) get_ready();
    if (act == Up::message) room_.receive_message(caller.connection, bytes, now_);
    if (act == Up::packet) send_packet(bytes);
    if (act == Up::switch_client) turn_ = number % callers_.size();
    if (act == Up::move_port) caller.address.port = static_cast<std::uint16_t>(number);
    if (act == Up::close) room_.stream_closed(caller.connection);
    if (act == Up::ticks) tick(number % 16);
    if (act == Up::wait) now_ += std::chrono::seconds{number % 100};
    if (act == Up::end) room_.end_match();
    if (act == Up::seconds) idle_for(number % 70);
    if (act == Up::steer) steer(number);
  }

  Fate finish() {
    if (room_.world()) demand_resumable(*room_.world(), *pack_);
    room_.supply_log(SavedLog{"match", "bytes"});
    tick(2);
    return room_.status().counters.snapshots_sent > 0 ? Fate::accepted : Fate::refused;
  }

 private:
  struct Caller {
    ConnectionId connection = ConnectionId::none;
    std::optional<Seal> seal;
    Address address;
    std::uint64_t challenge = 0;
  };

  void greet(const std::string& hello) {
    auto greeting = read_hello(hello).request;
    auto* join = std::get_if<JoinRequest>(&greeting);
    if (!join) return;
    Caller& caller = callers_[turn_];
    caller.connection = join->applicant.connection = ConnectionId{++connections_};
    caller.seal.emplace(Side::client, caller.connection, Secret{});
    join->applicant.key.identity = {static_cast<std::uint8_t>(turn_)};
    std::ignore = room_.admit(join->applicant, now_);
  }

  void get_ready() {
    proto::ClientMessage message;
    const Digest offered = manifest_of(*pack_).digest;
    message.set_ready(offered.data(), offered.size());
    room_.receive_message(callers_[turn_].connection, message.SerializeAsString(), now_);
  }

  void send_packet(const std::string& bytes) {
    Caller& caller = callers_[turn_];
    proto::ClientPacket answer;
    answer.set_answer(caller.challenge);
    const std::string payload = answer.SerializeAsString() + bytes;
    if (!caller.seal || payload.size() > max_payload_bytes) return;
    std::string datagram;
    caller.seal->seal(payload, datagram);
    room_.receive_datagram(caller.address, datagram, now_);
  }

  // With a sign of life from each, or they would count as gone.
  void idle_for(std::uint64_t seconds) {
    while (seconds-- > 0) {
      for (const Caller& caller : callers_) room_.receive_message(caller.connection, "", now_);
      tick(ticks_per_second);
    }
  }

  void steer(std::uint64_t number) {
    if (number % 5 == 0) room_.restart();
    if (number % 5 == 1) room_.skip();
    if (number % 5 == 2) room_.start_now();
    if (number % 5 == 3) room_.pause(number % 2 == 0);
    if (number % 5 == 4)
      std::ignore =
          room_.fix_team({static_cast<std::uint8_t>(turn_)}, static_cast<Team>(number % 3));
  }

  void tick(std::uint64_t count) {
    while (count-- > 0) room_.tick(now_ += std::chrono::ceil<Duration>(Ticks{1}));
  }

  void send_datagram(const Address& /*to*/, std::string_view datagram) override {
    demand(datagram.size() <= max_datagram_bytes, "a datagram keeps to its limit");
    for (Caller& caller : callers_) {
      std::string payload;
      proto::ServerPacket packet;
      if (!caller.seal || !caller.seal->open(datagram, payload)) continue;
      demand(packet.ParseFromString(payload), "a packet parses");
      if (packet.challenge() != 0) caller.challenge = packet.challenge();
    }
  }

  void send_message(ConnectionId /*to*/, std::shared_ptr<const std::string> message) override {
    demand(proto::ServerMessage{}.ParseFromString(*message), "other clients can read a message");
  }
  void send_snapshot(ConnectionId /*to*/, std::string /*message*/) override {}
  void close(ConnectionId /*connection*/) override {}

  SharedPack pack_;
  NoRecorder recorder_;
  RoomObserver observer_;
  Room room_;
  std::array<Caller, 3> callers_;
  std::size_t turn_ = 0;
  std::uint64_t connections_ = 0;
  Instant now_{std::chrono::hours{1}};
};

template <typename Message>
Line<Up> line_of(Up act, const std::string& text) {
  Message message;
  demand(google::protobuf::TextFormat::ParseFromString(text, &message), text);
  return {act, 0, message.SerializeAsString()};
}

}  // namespace

Fate feed_room(std::string_view input) {
  silence_diagnostics_below(Severity::error);
  Callers callers{sample_packs().front()};
  for (const Line<Up>& line : read_script<Up>(input)) callers.play(line);
  return callers.finish();
}

Seeds room_seeds() {
  const auto say = [](const char* text) {
    return line_of<proto::ClientMessage>(Up::message, text);
  };
  const auto packet = [](const char* text) {
    return line_of<proto::ClientPacket>(Up::packet, text);
  };
  const std::vector<Line<Up>> entrance{
      line_of<proto::ClientMessage>(
          Up::hello,
          fmt::format("hello {{ protocol_version: {} join {{ name: 'Ada' }} }}", protocol_version)),
      say("fetch { offset: 0 }"),
      {Up::ticks, 1},
      {Up::ready},
      {Up::seconds, 3},
      packet("look: 900"),
      packet(
          "room_tick: 311 commands { move: 15 } commands { age: -2 skill: 1 aim: 9 rewind: 4 pick: "
          "true }"),
      {Up::ticks, 5},
      packet("snapshot: 2 held_ms: 5 first_command: 2")};
  const std::vector<std::vector<Line<Up>>> endings{
      {say("chat { text: 'hello' }"),
       say("chat { text: 'psst' team_only: true }"),
       say("request { team: 2 }"),
       say("request { appearance: 197121 }"),
       say("request { emote: 2 }"),
       say("request { pause: true }"),
       {Up::move_port, 9},
       packet("first_command: 2 wants_stream: true"),
       {Up::ticks, 4},
       {Up::close}},
      {say("request { spectate: true }"),
       packet("first_command: 2 follow: 1 focus_x: 5 focus_y: -5"),
       {Up::ticks, 4},
       say("request { take_over: 1 }"),
       say("request { leave: true }"),
       {Up::wait, 70}},
      {{Up::end},
       {Up::ticks, 2},
       say("request { vote: 1 }"),
       say("request { log: true }"),
       say("fetch { download: DOWNLOAD_LOG end: 1 }"),
       {Up::ticks, 15}},
      {{Up::steer, 4},
       {Up::steer, 1},
       say("request { ready: true }"),
       say("admin: 'x'"),
       say("request { call_vote { kind: RESTART } }"),
       say("request { call_vote { kind: KICK player: 1 } }"),
       say("request { answer: true }"),
       {Up::ticks, 2}}};
  Seeds seeds;
  for (const auto& ending : endings) {
    const std::string first = write_script(entrance);
    seeds.push_back(first + write_script(ending));
    seeds.push_back(first + write_script<Up>({{Up::switch_client, 1}}) + seeds.back());
  }
  return seeds;
}

}  // namespace fracas::fuzz
