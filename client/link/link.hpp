// A client's side of the protocol: joining, the pack, inputs, prediction and what to draw. It owns
// no socket, thread or clock, is used by one thread at a time, and outlives its connections.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/link/controls.hpp"
#include "client/link/scene.hpp"
#include "shared/base/result.hpp"
#include "shared/wire/facts.hpp"
#include "shared/wire/refusal.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

// To the server. The link calls these from within its own functions; they must not call it back.
class LinkOutlet {
 public:
  virtual ~LinkOutlet() = default;

  // A serialised `proto::ClientMessage`, without its framing.
  virtual void send_message(std::string message) = 0;
  virtual void send_datagram(std::string_view datagram) = 0;
};

// Packs that need no download. Many links may share one.
class PackCache {
 public:
  virtual ~PackCache() = default;

  // Null if it isn't here. The link asks again while it downloads, as another may be quicker.
  virtual SharedPack find(const Digest& digest) = 0;
  virtual void keep(const SharedPack& pack) = 0;
};

struct LinkSettings {
  std::string room;  // empty leaves the choice to the server
  std::string name;
  std::string password;
  bool spectate = false;
  // Decodes every snapshot and sends inputs, but predicts nothing and has no scene or standings.
  bool lean = false;
  std::uint32_t window = 0;       // tells this game from the others that its user has open
  PacketNumber first_packet = 1;  // tests start it near a power of two
};

enum class LinkPhase {
  joining,       // until the first snapshot
  downloading,   // the pack; it may come again between matches
  playing,       // or watching
  reconnecting,  // no snapshots are coming; the scene stands still
  ended,         // for good: see `ending`
};

struct Ending {
  std::optional<RefusalReason> refusal;  // if it was the server's decision
  std::string words;                     // a sentence for the player, safe to print
};

struct ChatLine {
  std::uint64_t number = 0;          // rises by one with each line
  PlayerId player = PlayerId::none;  // `none` for the server, and for the link's own notices
  std::string name;
  std::uint64_t alias = 0;  // as in `Standing`
  Team team = Team::none;
  bool team_only = false;
  std::string text;
  Instant at;
};

struct MapVotes {
  MapId map{};
  int votes = 0;
};

struct Transfer {
  std::size_t received = 0;
  std::size_t size = 0;
};

struct DownloadedLog {
  std::string name;  // a plain file name that ends in .fracaslog
  std::string bytes;
};

// Totals run over all connections, so a graph plots their differences.
struct NetStats {
  double ping_ms = 0;
  double jitter_ms = 0;
  double loss_down = 0;  // from 0 to 1, over the last few seconds
  double loss_up = 0;
  double lead_ms = 0;           // how far the own character runs ahead of the newest snapshot
  double interpolation_ms = 0;  // how far others run behind it
  bool on_stream = false;       // snapshots come over TCP
  std::size_t others_visible = 0;
  std::optional<Instant> last_snapshot_at;
  std::uint64_t bytes_down = 0;  // datagrams and messages
  std::uint64_t bytes_up = 0;
  std::size_t largest_datagram_bytes = 0;  // of those that came
  std::uint64_t snapshots = 0;
  std::uint64_t attacks = 0;        // that the player made
  std::uint64_t corrections = 0;    // snapshots that moved the own character
  std::uint64_t decode_errors = 0;  // snapshots that opened and could not be applied
  std::uint64_t resumes = 0;        // new connections that got the same character back
};

class Link {
 public:
  // The outlet and the cache must outlive the link.
  Link(LinkSettings settings, LinkOutlet& outlet, PackCache& cache);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  // ---- From the network. Any bytes are safe. ----

  // A new stream is up and the server's key is trusted: sends the hello, password included.
  void connected(const Secret& secret, Instant now);
  // A serialised `proto::ServerMessage`.
  void receive_message(std::string_view message, Instant now);
  void receive_datagram(std::string_view datagram, Instant now);
  // Play goes on for as long as UDP does.
  void stream_closed();
  // There is no stream, or it seems dead: dial again, keep passing datagrams meanwhile, and then
  // call `connected`. The link ends by itself after the grace period without a server.
  [[nodiscard]] bool wants_connection() const;
  // Ends the link for a cause that only the sockets know.
  void abandon(std::string words);

  // ---- Each frame, and at least 30 times a second, with or without a window ----

  // Takes the controls, sends what is due, and makes the scene.
  void update(Instant now, const Controls& controls);

  // ---- What the player asks for ----

  void chat(std::string_view text, bool team_only);
  void spectate(bool watching);
  // Where the view goes while the own character is out of play. At first it follows somebody.
  void follow(PlayerId player);
  void roam(Point focus);
  void change_team(Team team);
  void vote(MapId map);
  void pause(bool paused);       // see `may_pause`
  void take_over(PlayerId bot);  // see `may_choose`
  void request_log();            // of the match that ended last
  void leave();                  // frees the place at once, and ends the link

  // ---- What there is to show ----

  [[nodiscard]] LinkPhase phase() const;
  [[nodiscard]] const Ending& ending() const;
  // While reconnecting: when the link will give up.
  [[nodiscard]] Instant gives_up_at() const;
  [[nodiscard]] const std::string& room() const;
  // Null until the first is loaded. The scene is always of this pack.
  [[nodiscard]] const SharedPack& pack() const;
  // Null until there is something to draw. Its outcomes are those of the last `update`.
  [[nodiscard]] const Scene* scene() const;
  // Changes with each new match, so that the view can start afresh.
  [[nodiscard]] std::uint32_t match_number() const;
  [[nodiscard]] Hold hold() const;
  [[nodiscard]] PlayerId player() const;
  [[nodiscard]] PlayerId followed() const;  // whom the view follows; `none` while roaming
  // As the newest snapshot has it, in lean mode too. Null for a spectator.
  [[nodiscard]] const Player* own() const;
  [[nodiscard]] bool may_pause() const;
  // The player touched nothing for too long, and watches until `spectate(false)`.
  [[nodiscard]] bool is_idle() const;
  // From a log, so that its scores were not all earned by those who play it now.
  [[nodiscard]] bool is_taken_over() const;
  // The match was taken over from a log, and this spectator may take a bot's character.
  [[nodiscard]] bool may_choose() const;

  [[nodiscard]] const std::vector<Standing>& standings() const;  // best first
  [[nodiscard]] const std::vector<Standing>& spectators() const;
  [[nodiscard]] const std::deque<ChatLine>& chat_lines() const;  // the last hundred
  [[nodiscard]] const std::vector<MapVotes>& ballot() const;     // empty unless a vote is on
  [[nodiscard]] std::optional<Transfer> pack_transfer() const;
  [[nodiscard]] std::optional<Transfer> log_transfer() const;
  // Once for each `request_log`, when the log has come or can't.
  [[nodiscard]] std::optional<Result<DownloadedLog>> take_log();
  [[nodiscard]] const NetStats& stats() const;

  // What the newest snapshot holds, for tests and tools.
  [[nodiscard]] const struct Snapshot* snapshot() const;

 private:
  std::unique_ptr<struct LinkState> state_;
};

}  // namespace fracas
