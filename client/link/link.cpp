#include "client/link/link.hpp"

#include <algorithm>
#include <utility>

#include "client/link/state.hpp"

namespace fracas {
namespace {

// After so long without a snapshot the player is told.
constexpr std::chrono::seconds longest_gap{2};
// A stream is given up when nothing at all has come for the first, or only datagrams for the
// second.
constexpr std::chrono::seconds longest_silence{5};
constexpr std::chrono::seconds longest_stall{10};

// A longer time between two calls means that the program was stopped, perhaps with its server.
constexpr std::chrono::seconds longest_frame_gap{2};

void set_time(LinkState& link, Instant now) {
  const Duration elapsed = now - std::exchange(link.now, now);
  if (elapsed > longest_frame_gap || (link.channel && link.channel->asleep))
    excuse_silence(link, elapsed);
}

void make_request(LinkState& link, auto fill) {
  proto::ClientMessage message;
  fill(*message.mutable_request());
  send(link, message);
}

std::optional<Transfer> progress_of(const std::optional<Download>& download) {
  if (!download) return std::nullopt;
  return Transfer{download->bytes.size(), download->size};
}

}  // namespace

void send(LinkState& link, const proto::ClientMessage& message) {
  if (link.stream != LinkState::Stream::open && !message.has_hello()) return;
  std::string bytes = message.SerializeAsString();
  link.stats.bytes_up += bytes.size();
  link.outlet.send_message(std::move(bytes));
}

void excuse_silence(LinkState& link, Duration time) {
  if (link.contact_at) *link.contact_at += time;
  link.greeted_at += time;
  if (!link.channel) return;
  link.channel->stream_good_at += time;
  link.channel->snapshot_at += time;
}

void end(LinkState& link, Ending ending) {
  if (!link.ending) link.ending = std::move(ending);
  link.stream = LinkState::Stream::none;
  link.pack_download.reset();
  fail_log(link, "The connection ended.");
}

Link::Link(LinkSettings settings, LinkOutlet& outlet, PackCache& cache)
    : state_(new LinkState{.settings = std::move(settings), .outlet = outlet, .cache = cache}) {}

Link::~Link() = default;

void Link::connected(const Secret& secret, Instant now) {
  LinkState& link = *state_;
  if (link.ending) return;
  stream_closed();
  set_time(link, now);
  link.greeted_at = now;
  link.secret = secret;
  link.stream = LinkState::Stream::greeting;
  proto::ClientMessage message;
  message.mutable_hello()->set_protocol_version(protocol_version);
  proto::JoinRequest& join = *message.mutable_hello()->mutable_join();
  join.set_room(room());
  join.set_name(visible_name(link.settings.name));
  join.set_password(link.settings.password);
  join.set_window(link.settings.window);
  join.set_spectate(link.settings.spectate);
  send(link, message);
}

void Link::receive_message(std::string_view message, Instant now) {
  set_time(*state_, now);
  state_->stats.bytes_down += message.size();
  if (state_->stream != LinkState::Stream::none) handle_message(*state_, message);
}

void Link::receive_datagram(std::string_view datagram, Instant now) {
  set_time(*state_, now);
  NetStats& stats = state_->stats;
  stats.bytes_down += datagram.size();
  stats.largest_datagram_bytes = std::max(stats.largest_datagram_bytes, datagram.size());
  if (state_->channel && !state_->ending) receive_packet(*state_, datagram, Carrier::udp);
}

void Link::stream_closed() {
  if (state_->channel) state_->channel->asleep = false;
  state_->stream = LinkState::Stream::none;
  fail_log(*state_, "The connection was lost.");
}

bool Link::wants_connection() const {
  const LinkState& link = *state_;
  switch (link.stream) {
    case LinkState::Stream::none:
      return !link.ending;
    case LinkState::Stream::greeting:
      return link.now - link.greeted_at > longest_stall;
    case LinkState::Stream::open:
      // A pack may wait its turn on a busy server.
      return link.now - *link.contact_at > (link.pack_download ? longest_stall : longest_silence) ||
             link.now - link.channel->stream_good_at > longest_stall;
  }
  return false;
}

void Link::abandon(std::string words) { end(*state_, {.words = std::move(words)}); }

void Link::update(Instant now, const Controls& controls) {
  LinkState& link = *state_;
  set_time(link, now);
  const Duration elapsed = now - std::exchange(link.updated_at, now).value_or(now);
  link.staging.next_frame();
  if (!link.contact_at) link.contact_at = now;
  if (now > gives_up_at()) abandon("The server is gone: it has not answered for a minute.");
  if (link.ending || !link.channel || link.channel->asleep) return;
  look_for_pack(link);
  run_frame(link, controls, elapsed);
}

void Link::chat(std::string_view text, bool team_only) {
  const std::string line = visible_line(text);
  if (line.empty()) return;
  if (state_->stream != LinkState::Stream::open) {
    add_chat_line(*state_, {.text = "Not sent, as the connection is down: " + line});
    return;
  }
  proto::ClientMessage message;
  message.mutable_chat()->set_text(line);
  message.mutable_chat()->set_team_only(team_only);
  send(*state_, message);
}

void Link::spectate(bool watching) {
  state_->settings.spectate = watching;
  state_->welcome.set_may_choose(false);
  make_request(*state_, [&](proto::Request& request) { request.set_spectate(watching); });
}

void Link::follow(PlayerId player) {
  state_->follow = player;
  state_->roam.reset();
}

void Link::roam(Point focus) { state_->roam = focus; }

void Link::change_team(Team team) {
  make_request(*state_, [&](proto::Request& request) {
    request.set_team(static_cast<std::uint32_t>(team));
  });
}

void Link::vote(MapId map) {
  make_request(*state_,
               [&](proto::Request& request) { request.set_vote(static_cast<std::uint32_t>(map)); });
}

void Link::pause(bool paused) {
  make_request(*state_, [&](proto::Request& request) { request.set_pause(paused); });
}

void Link::take_over(PlayerId bot) {
  make_request(*state_, [&](proto::Request& request) { request.set_take_over(number_of(bot)); });
}

void Link::request_log() {
  if (std::exchange(state_->log_requested, true)) return;
  if (state_->stream != LinkState::Stream::open) fail_log(*state_, "The connection is down.");
  make_request(*state_, [](proto::Request& request) { request.set_log(true); });
}

void Link::leave() {
  make_request(*state_, [](proto::Request& request) { request.set_leave(true); });
  abandon("You left the room.");
}

LinkPhase Link::phase() const {
  const LinkState& link = *state_;
  if (link.ending) return LinkPhase::ended;
  if (link.pack_download && !wants_connection()) return LinkPhase::downloading;
  if (!link.stats.last_snapshot_at) return LinkPhase::joining;
  if (!link.channel || link.now - link.channel->snapshot_at >= longest_gap) {
    return LinkPhase::reconnecting;
  }
  return link.snapshot() ? LinkPhase::playing : LinkPhase::joining;
}

const Ending& Link::ending() const {
  static const Ending none;
  return state_->ending ? *state_->ending : none;
}

Instant Link::gives_up_at() const {
  return state_->contact_at.value_or(state_->now) + grace_period;
}

const std::string& Link::room() const {
  return state_->welcome.room().empty() ? state_->settings.room : state_->welcome.room();
}

const SharedPack& Link::pack() const { return state_->pack; }

const Scene* Link::scene() const {
  return state_->staging.scene() ? &*state_->staging.scene() : nullptr;
}

std::uint32_t Link::match_number() const { return state_->staging.match_number(); }

Hold Link::hold() const { return snapshot() ? snapshot()->facts.hold : Hold::none; }

PlayerId Link::player() const { return own() ? own()->id : PlayerId{state_->welcome.player()}; }

PlayerId Link::followed() const { return snapshot() ? snapshot()->facts.followed : PlayerId::none; }

const Player* Link::own() const {
  return snapshot() && snapshot()->facts.own ? &snapshot()->facts.own->player : nullptr;
}

bool Link::may_pause() const {
  const auto people = std::ranges::count(standings(), Controller::person, &Standing::controller);
  return state_->welcome.may_pause() && people + std::ssize(spectators()) <= 1;
}

bool Link::is_idle() const { return state_->channel && state_->channel->idle; }

bool Link::is_taken_over() const { return snapshot() && snapshot()->facts.taken_over; }

bool Link::may_choose() const { return state_->welcome.may_choose(); }

const std::vector<Standing>& Link::standings() const { return state_->scoreboard.standings(); }

const std::vector<Standing>& Link::spectators() const { return state_->scoreboard.spectators(); }

const std::deque<ChatLine>& Link::chat_lines() const { return state_->chat; }

const std::vector<MapVotes>& Link::ballot() const { return state_->ballot; }

std::optional<Transfer> Link::pack_transfer() const { return progress_of(state_->pack_download); }

std::optional<Transfer> Link::log_transfer() const { return progress_of(state_->log_download); }

std::optional<Result<DownloadedLog>> Link::take_log() {
  return std::exchange(state_->log, std::nullopt);
}

const NetStats& Link::stats() const { return state_->stats; }

const Snapshot* Link::snapshot() const { return state_->snapshot(); }

}  // namespace fracas
