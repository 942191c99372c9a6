// A client's side of the protocol: joining, the pack, inputs, prediction and what to draw. It owns
// no socket, thread or clock, is used by one thread at a time, and outlives its connections.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/link/bulletin.hpp"
#include "client/link/chat_log.hpp"
#include "client/link/controls.hpp"
#include "client/link/debrief.hpp"
#include "client/link/downloads.hpp"
#include "client/link/emote_board.hpp"
#include "client/link/packet_channel.hpp"
#include "client/link/scene_builder.hpp"
#include "client/link/snapshot_receiver.hpp"
#include "client/scene/scene.hpp"
#include "shared/base/result.hpp"
#include "shared/wire/match_state.hpp"
#include "shared/wire/refusal.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

namespace proto {
class Request;
class ServerMessage;
class Welcome;
namespace admin {
class Request;
}
}  // namespace proto

struct LinkSettings {
  std::string room;  // empty leaves the choice to the server
  std::string name;
  std::string password;
  bool spectate = false;
  // Decodes every snapshot and sends inputs, but predicts nothing and has no scene or standings.
  bool lean = false;
  std::uint32_t window = 0;       // tells this game from the others that its user has open
  PacketNumber first_packet = 1;  // tests start it near a power of two
  std::string invite_secret;      // for that room, or for all if none is named
  Appearance appearance;
};

enum class LinkPhase {
  joining,       // until the first snapshot
  downloading,   // the pack; it may come again between matches
  playing,       // or watching
  reconnecting,  // no snapshots are coming; the scene stands still
  ended,         // for good: see `ending`
};

struct Disconnect {
  std::optional<RefusalReason> refusal;  // if it was the server's decision
  std::string words;                     // a sentence for the player, safe to print
};

class Link {
 public:
  // The outlet and the cache must outlive the link.
  Link(LinkSettings settings, LinkOutlet& outlet, PackCache& cache)
      : settings_(std::move(settings)),
        invited_room_(settings_.room),
        outlet_(outlet),
        pack_download_(stream_, cache) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  // ---- From the network. Any bytes are safe. ----

  // A new stream is up and the server's key is trusted: sends the hello, password included.
  void connected(const Secret& secret, Instant now);
  // A serialised `proto::ServerMessage`.
  void receive_message(std::string_view bytes, Instant now);
  void receive_datagram(std::string_view datagram, Instant arrived);
  // Play goes on for as long as UDP does.
  void stream_closed();
  // There is no stream, or it seems dead: dial again, keep passing datagrams meanwhile, and then
  // call `connected`. The link ends by itself after the grace period without a server.
  [[nodiscard]] bool wants_connection() const;
  // Datagrams have stopped getting through.
  [[nodiscard]] bool wants_stream() const { return packets_ && packets_->wants_stream(); }
  // Ends the link for a cause that only the sockets know.
  void abandon(std::string words) { end({.words = std::move(words)}); }

  // ---- Each frame, and at least 30 times a second, with or without a window ----

  // Takes the controls, sends what is due, and makes the scene.
  void update(Instant now, const Controls& controls);

  // ---- What the player asks for ----

  void chat(std::string_view text, bool team_only);
  void emote(Emote emote);
  void dress(Appearance appearance);  // sends nothing that the server already knows
  void spectate(bool watching);
  // Where the view goes while the own character is out of play. At first it follows somebody.
  void follow(PlayerId player) { camera_ = {player}; }
  void roam(Point focus) { camera_.roam = focus; }
  void change_team(Team team);
  void set_ready(bool ready);
  void vote(std::size_t choice);  // of the ballot
  // Somebody who is alone in a room gets a skip or a restart at once.
  void call_vote(Proposal proposal, PlayerId target = PlayerId::none);
  void answer_vote(bool yes);
  // For this room. A failure comes as a line of chat, and a leaderboard in the bulletin.
  void command(proto::admin::Request request);
  void pause(bool paused);       // see `may_pause`
  void take_over(PlayerId bot);  // see `may_choose`

  // Of the match that ended last.
  void request_log() { log_download_.request(); }
  void leave();  // frees the place at once, and ends the link

  // ---- What there is to show ----

  [[nodiscard]] LinkPhase phase() const;
  [[nodiscard]] Disconnect ending() const { return ending_.value_or(Disconnect{}); }
  // While reconnecting: when the link will give up.
  [[nodiscard]] Instant gives_up_at() const {
    return stream_.contact_at().value_or(now_) + grace_period;
  }
  [[nodiscard]] const std::string& room() const { return settings_.room; }
  // Null until the first is loaded. The scene is always of this pack.
  [[nodiscard]] const SharedPack& pack() const { return pack_; }
  // Null until there is something to draw. Its outcomes are those of the last `update`.
  [[nodiscard]] const Scene* scene() const { return scenes_.scene() ? &*scenes_.scene() : nullptr; }
  // Changes with each new match, so that the view can start afresh.
  [[nodiscard]] std::uint32_t match_number() const { return scenes_.match_number(); }
  // The last that was heard of, which stands while a pack or a connection is on its way.
  [[nodiscard]] Phase room_phase() const { return room_phase_; }
  [[nodiscard]] int countdown() const { return match_state().countdown; }  // in seconds
  [[nodiscard]] Hold hold() const { return match_state().hold; }
  [[nodiscard]] PlayerId player() const { return own() ? own()->id : seat_.player; }
  // Whom the view follows; `none` while roaming.
  [[nodiscard]] PlayerId followed() const { return match_state().followed; }
  // As the newest snapshot has it, in lean mode too. Null for a spectator.
  [[nodiscard]] const Player* own() const {
    return match_state().own ? &match_state().own->player : nullptr;
  }
  [[nodiscard]] bool may_pause() const { return seat_.may_pause && is_alone(); }
  [[nodiscard]] bool is_alone() const;
  [[nodiscard]] bool is_ready() const;
  [[nodiscard]] bool moderates() const;
  // The player touched nothing for too long, and watches until `spectate(false)`.
  [[nodiscard]] bool is_idle() const { return seat_.idle; }
  // From a log, so that its scores were not all earned by those who play it now.
  [[nodiscard]] bool is_taken_over() const { return match_state().taken_over; }
  // The match was taken over from a log, and this spectator may take a bot's character.
  [[nodiscard]] bool may_choose() const { return seat_.may_choose; }

  // Best first.
  [[nodiscard]] const std::vector<Standing>& standings() const { return scoreboard_.standings(); }
  [[nodiscard]] const std::vector<Standing>& spectators() const { return scoreboard_.spectators(); }
  [[nodiscard]] const std::deque<ChatLine>& chat_lines() const { return chat_.lines(); }
  [[nodiscard]] const Bulletin& bulletin() const { return bulletin_; }
  [[nodiscard]] std::optional<Transfer> pack_transfer() const { return pack_download_.progress(); }
  [[nodiscard]] std::optional<Transfer> log_transfer() const { return log_download_.progress(); }
  // Once for each `request_log`, when the log has come or can't.
  [[nodiscard]] std::optional<Result<DownloadedLog>> take_log() {
    return log_download_.take_result();
  }
  // What has come since the last call.
  [[nodiscard]] Debrief take_debrief() { return std::exchange(debrief_, {}); }
  [[nodiscard]] const NetStats& stats() const { return stats_; }

  // What the newest snapshot holds, for tests and tools.
  [[nodiscard]] const Snapshot* snapshot() const { return snapshots_.newest(); }

 private:
  // What the server has said of our place, since its last welcome.
  struct SeatTerms {
    std::uint64_t id = 0;
    PlayerId player = PlayerId::none;
    std::uint32_t rules = rules_version;
    bool may_pause = false;
    bool may_choose = false;
    bool idle = false;
    bool room_asleep = false;  // it sends and expects nothing meanwhile
  };

  const MatchState& match_state() const;
  void set_time(Instant now);
  void end(Disconnect ending);
  void request(const std::function<void(proto::Request&)>& fill);

  Result<> dispatch(const proto::ServerMessage& message);
  void take_refusal(const Refusal& refusal);
  void take_welcome(const proto::Welcome& welcome);
  void take_terms(RoomTerms terms);
  void take_reply(const std::string& bytes);
  void adopt_pack(SharedPack pack);
  void take_packet(std::string_view datagram, Carrier carrier, Instant arrived);

  std::optional<Instant> close_ticks();
  void play_frame(const Snapshot& snapshot, const Controls& controls, Duration elapsed);
  std::optional<Angle> steer(const Snapshot& snapshot, Controls controls);

  LinkSettings settings_;
  std::string invited_room_;
  LinkOutlet& outlet_;
  Instant now_;
  std::optional<Instant> updated_at_;
  std::optional<Disconnect> ending_;
  NetStats stats_;

  ServerStream stream_{outlet_, stats_};
  Secret secret_{};
  SeatTerms seat_;
  std::optional<PacketChannel> packets_;  // from a welcome on
  CommandBuilder commands_;
  CameraTarget camera_;

  PackDownload pack_download_;
  LogDownload log_download_{stream_};
  SharedPack pack_;
  SnapshotReceiver snapshots_;
  SceneBuilder scenes_;
  Scoreboard scoreboard_;
  ChatLog chat_;
  EmoteBoard emotes_;
  Appearance told_appearance_;
  Bulletin bulletin_;
  Debrief debrief_;
  // What a new seat, as after a restart of the server, must be told again.
  Phase room_phase_ = Phase::playing;
  bool wants_ready_ = false;
  Team wanted_team_ = Team::none;
};

}  // namespace fracas
