#include "client/link/link.hpp"

#include <algorithm>
#include <cmath>

#include "proto/admin.pb.h"
#include "proto/parse.hpp"
#include "proto/wire.pb.h"
#include "shared/wire/hello.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

using FractionalTicks = std::chrono::duration<double, Ticks::period>;

// After so long without a snapshot the player is told.
constexpr std::chrono::seconds longest_gap{2};
// Presses made so long after the last snapshot would only do harm when they arrive.
constexpr std::chrono::milliseconds longest_blind_play{1500};
// A longer frame means that the client stood still, which says nothing about the network.
constexpr std::chrono::milliseconds longest_frame{250};
// A longer time between two calls means that the program was stopped, perhaps with its server.
constexpr std::chrono::seconds longest_pause{2};
constexpr FractionalTicks longest_closing_delay{3};

double milliseconds_of(double ticks) { return ticks * 1000 / ticks_per_second; }

ChatLine line_of(const proto::Chat& chat, const Scoreboard& scoreboard) {
  const Standing* speaker = scoreboard.find(PlayerId{chat.player()});
  return {.player = PlayerId{chat.player()},
          .name = chat.player() == 0 ? "" : visible_name(chat.name()),
          .alias = chat.alias(),
          .team = chat.team() <= max_teams ? static_cast<Team>(chat.team()) : Team::none,
          .dye = speaker ? speaker->appearance.dye : Dye::any,
          .team_only = chat.team_only(),
          .text = visible_line(chat.text())};
}

}  // namespace

// ---- The connection ----

void Link::set_time(Instant now) {
  if (now < now_) return;  // a datagram may have come before the message that was read first
  const Duration elapsed = now - std::exchange(now_, now);
  if (elapsed <= longest_pause && !seat_.room_asleep) return;
  stream_.excuse_silence(elapsed);
  if (packets_) packets_->set_snapshot_at(packets_->snapshot_at() + elapsed);
}

void Link::connected(const Secret& secret, Instant now) {
  if (ending_) return;
  stream_closed();
  set_time(now);
  secret_ = secret;
  proto::ClientMessage message = hello_message(settings_.invite_secret, invited_room_);
  proto::JoinRequest& join = *message.mutable_hello()->mutable_join();
  join.set_room(settings_.room);
  join.set_name(visible_name(settings_.name));
  join.set_password(settings_.password);
  join.set_window(settings_.window);
  join.set_spectate(settings_.spectate);
  told_appearance_ = settings_.appearance;
  join.set_appearance(code_of(told_appearance_));
  stream_.greet(message, now);
}

void Link::stream_closed() {
  seat_.room_asleep = false;
  stream_.close();
  log_download_.give_up("The connection was lost.");
}

bool Link::wants_connection() const {
  return !ending_ && stream_.seems_dead(now_, pack_transfer().has_value());
}

void Link::end(Disconnect ending) {
  if (!ending_) ending_ = std::move(ending);
  stream_.close();
  pack_download_.cancel();
  log_download_.give_up("The connection ended.");
}

LinkPhase Link::phase() const {
  if (ending_) return LinkPhase::ended;
  if (pack_transfer() && !wants_connection()) return LinkPhase::downloading;
  if (!stats_.last_snapshot_at) return LinkPhase::joining;
  if (!packets_ || now_ - packets_->snapshot_at() >= longest_gap) return LinkPhase::reconnecting;
  return snapshot() ? LinkPhase::playing : LinkPhase::joining;
}

// ---- From the server ----

void Link::receive_message(std::string_view bytes, Instant now) {
  set_time(now);
  stats_.bytes_down += bytes.size();
  if (stream_.phase() == ServerStream::Phase::closed) return;
  proto::ServerMessage message;
  const bool parsed = bytes.size() <= max_server_message_bytes && parse(bytes, message);
  if (parsed && message.has_refusal()) {
    take_refusal(read_refusal(message.refusal()));
  } else if (!parsed || message.has_welcome() == stream_.is_open()) {
    abandon("The server sent something that this client can't read.");
  } else {
    if (message.has_welcome()) take_welcome(message.welcome());
    stream_.note_message(!message.has_datagram(), now);
    if (const Result<> done = dispatch(message); !done) abandon(done.error().message);
  }
}

Result<> Link::dispatch(const proto::ServerMessage& message) {
  const auto adopt = std::bind_front(&Link::adopt_pack, this);
  switch (message.message_case()) {
    case proto::ServerMessage::kDatagram:
      take_packet(message.datagram(), Carrier::stream, now_);
      break;
    case proto::ServerMessage::kPack:
      snapshots_.await_pack(room_tick_from(message.pack().first_room_tick()));
      return pack_download_.take_offer(message.pack()).map(adopt);
    case proto::ServerMessage::kLog:
      log_download_.take_offer(message.log());
      break;
    case proto::ServerMessage::kChunk:
      if (message.chunk().download() == proto::DOWNLOAD_LOG)
        return log_download_.take_chunk(message.chunk());
      return pack_download_.take_chunk(message.chunk()).map(adopt);
    case proto::ServerMessage::kRoster:
      if (!settings_.lean) scoreboard_.apply(message.roster());
      break;
    case proto::ServerMessage::kChat:
      chat_.add(line_of(message.chat(), scoreboard_), now_);
      break;
    case proto::ServerMessage::kEmotes:
      emotes_.take(message.emotes(), scoreboard_, now_);
      break;
    case proto::ServerMessage::kBallot:
      update_ballot(message.ballot(), bulletin_.ballot);
      break;
    case proto::ServerMessage::kLobby:
      take_terms(read_terms(message.lobby()));
      break;
    case proto::ServerMessage::kTally:
      bulletin_.tally = read_tally(message.tally());
      break;
    case proto::ServerMessage::kCalledVote:
      bulletin_.called_vote = read_vote_count(message.called_vote());
      break;
    case proto::ServerMessage::kPerformance:
      debrief_.marksmanship = read_marksmanship(message.performance());
      break;
    case proto::ServerMessage::kFinale:
      if (!settings_.lean) debrief_.finale = message.finale();
      break;
    case proto::ServerMessage::kAdmin:
      take_reply(message.admin());
      break;
    case proto::ServerMessage::kStandby:
      seat_.idle = message.standby().idle();
      seat_.room_asleep = message.standby().asleep();
      break;
    default:  // the welcome, or from a later release
      break;
  }
  return {};
}

void Link::take_refusal(const Refusal& refusal) {
  if (refusal.reason != RefusalReason::restarting) {
    end({refusal.reason, explain(refusal)});
    return;
  }
  log_download_.give_up(explain(refusal));
  stream_closed();
  packets_.reset();
  snapshots_.await_pack();
}

void Link::take_welcome(const proto::Welcome& welcome) {
  if (stats_.last_snapshot_at && welcome.resumed()) ++stats_.resumes;
  if (welcome.rules_version() != rules_version && welcome.rules_version() != seat_.rules) {
    chat_.add({.text = "The server plays by other rules than this client knows, so your moves show "
                       "only when it answers."},
              now_);
  }
  snapshots_.await_pack();
  const bool is_new_seat = welcome.seat() != seat_.id;
  if (is_new_seat) snapshots_.begin_seat();
  seat_ = {welcome.seat(), PlayerId{welcome.player()}, welcome.rules_version(), welcome.may_pause(),
           welcome.may_choose()};
  settings_.room = visible_line(welcome.room());
  stream_.open();
  packets_.emplace(
      Seal{Side::client, ConnectionId{welcome.connection()}, secret_, settings_.first_packet},
      outlet_, stream_, stats_, now_);
  commands_ = {};
  scenes_.interrupt();
  pack_download_.cancel();
  bulletin_ = {
      .terms = bulletin_.terms, .leaders = bulletin_.leaders, .invitation = bulletin_.invitation};
  dress(settings_.appearance);
  if (wants_ready_) set_ready(true);
  if (is_new_seat && !welcome.resumed() && wanted_team_ != Team::none) change_team(wanted_team_);
  if (seat_.may_choose && settings_.lean) take_over(PlayerId::none);
}

void Link::take_terms(RoomTerms terms) {
  if (terms.motd != bulletin_.terms.motd) {
    for (const std::string& line : terms.motd) chat_.add({.text = line}, now_);
  }
  bulletin_.terms = std::move(terms);
}

void Link::take_reply(const std::string& bytes) {
  proto::admin::Reply reply;
  if (!parse(bytes, reply)) return;
  if (reply.has_leaderboard()) bulletin_.leaders = read_leaders(reply.leaderboard());
  if (reply.has_records()) bulletin_.records = read_records(reply.records());
  if (reply.has_invitation()) bulletin_.invitation = read_invitation(reply.invitation());
  if (reply.has_failure())
    chat_.add({.text = visible_line("Not done: " + reply.failure().error())}, now_);
}

// Does nothing with null.
void Link::adopt_pack(SharedPack pack) {
  if (!pack) return;
  if (pack != pack_) scenes_ = {};
  pack_ = std::move(pack);
  // The time that a download took is no gap in the snapshots.
  if (pack_transfer()) packets_->set_snapshot_at(now_);
  pack_download_.cancel();
  snapshots_.use_pack(pack_);
  proto::ClientMessage message;
  message.set_ready(pack_download_.digest().data(), pack_download_.digest().size());
  stream_.send(message);
}

void Link::receive_datagram(std::string_view datagram, Instant arrived) {
  set_time(arrived);
  stats_.bytes_down += datagram.size();
  stats_.largest_datagram_bytes = std::max(stats_.largest_datagram_bytes, datagram.size());
  if (packets_ && !ending_) take_packet(datagram, Carrier::udp, arrived);
}

void Link::take_packet(std::string_view datagram, Carrier carrier, Instant arrived) {
  const auto delivery = packets_->receive(datagram, carrier, now_);
  if (!delivery) return;
  const Result<bool> is_newest = snapshots_.take(delivery->number, delivery->snapshot);
  if (!is_newest) ++stats_.decode_errors;
  if (!is_newest.value_or(false)) return;

  const MatchState& state = match_state();
  packets_->accept(*delivery, snapshot()->room_tick, arrived);
  commands_.settle(state.commands_taken);
  stream_.note_messages_sent(state.messages_sent, now_);
  if (state.own || state.match_number > 1) seat_.may_choose = false;
  room_phase_ = state.phase;
  if (room_phase_ == Phase::playing) wants_ready_ = false;
  ++stats_.snapshots;
  stats_.last_snapshot_at = now_;
  stats_.on_stream = carrier == Carrier::stream;
  stats_.others_visible = static_cast<std::size_t>(
      std::ranges::count(snapshot()->entities, pack_->player_kind,
                         [](const EntityVersion& other) { return other.state.kind; }));
  if (settings_.lean) return;
  scenes_.take(*snapshot(), *pack_);
  if (state.own) scoreboard_.correct(state.own->player);
}

const MatchState& Link::match_state() const {
  static const MatchState none;
  return snapshot() ? snapshot()->match_state : none;
}

// ---- Each frame ----

void Link::update(Instant now, const Controls& controls) {
  set_time(now);
  const Duration elapsed = now - std::exchange(updated_at_, now).value_or(now);
  scenes_.next_frame();
  if (!stream_.contact_at()) stream_.note_contact(now);
  if (now > gives_up_at()) abandon("The server is gone: it has not answered for a minute.");
  if (ending_ || !packets_ || seat_.room_asleep) return;
  adopt_pack(pack_download_.look_in_cache(now));

  packets_->advance(now, snapshots_.has_pack() && elapsed <= longest_frame);
  std::optional<Instant> due;
  if (packets_->clock().is_set()) {
    due = close_ticks();
    if (snapshot()) play_frame(*snapshot(), controls, elapsed);
  }
  packets_->send_if_due(commands_, snapshot() ? snapshot()->number : 0, camera_, due, now);
}

// Gives when the first of the room ticks that it closed fell due.
std::optional<Instant> Link::close_ticks() {
  const double ahead = packets_->clock().ahead();
  const auto first = commands_.close({static_cast<std::int64_t>(std::floor(ahead))});
  if (!first) return std::nullopt;
  const FractionalTicks delay{ahead - static_cast<double>(first->number)};
  return now_ - std::chrono::duration_cast<Duration>(std::min(delay, longest_closing_delay));
}

void Link::play_frame(const Snapshot& snapshot, const Controls& controls, Duration elapsed) {
  const bool predicts = !settings_.lean && seat_.rules == rules_version;
  if (predicts && scenes_.reconcile(snapshot, *pack_, commands_)) ++stats_.corrections;
  const std::optional<Angle> aim = steer(snapshot, controls);
  if (settings_.lean) return;

  const ClientClock& clock = packets_->clock();
  scenes_.compose(snapshot, *pack_, commands_, {clock.ahead(), clock.behind(), elapsed});
  scenes_.name_outcomes(scoreboard_);
  scenes_.show_bubbles(emotes_.bubbles(now_));
  if (aim) scenes_.show_aim(*aim);
  if (camera_.roam && is_watching(snapshot.match_state.own)) scenes_.show_focus(*camera_.roam);
  stats_.lead_ms = milliseconds_of(clock.ahead() - clock.arrivals());
  stats_.interpolation_ms = milliseconds_of(clock.arrivals() - clock.behind());
}

// Gives where the character aims.
std::optional<Angle> Link::steer(const Snapshot& snapshot, Controls controls) {
  const MatchState& state = snapshot.match_state;
  if (!state.own || now_ - packets_->snapshot_at() > longest_blind_play) return std::nullopt;
  const std::optional<Prediction>& prediction = scenes_.prediction();
  const Entity& character = prediction ? prediction->character() : state.own->character;
  const Sight sight{
      state.own->player, character.position, snapshot.room_tick - (state.tick - Tick{}),
      scene() ? scenes_.others_at() : packets_->clock().behind(), character.swing == Swing::hooked};
  if (state.hold != Hold::none || state.own->character.hp == 0) {
    controls.attack = SkillId::none;
    controls.hook = false;
  }
  const bool was_attacking = commands_.draft().attack.has_value();
  commands_.steer(controls, *pack_, sight);
  if (!was_attacking && commands_.draft().attack) ++stats_.attacks;

  const std::optional<Angle> aim = aim_of(controls, sight.position);
  if (aim) packets_->look(*aim);
  return aim;
}

// ---- What there is to show ----

bool Link::is_ready() const {
  const Standing* standing = scoreboard_.find(player());
  return standing && standing->ready;
}

bool Link::moderates() const {
  const Standing* standing = scoreboard_.find(player());
  return standing && standing->moderates;
}

bool Link::is_alone() const {
  const auto people = std::ranges::count(standings(), Controller::person, &Standing::controller);
  return people + std::ssize(spectators()) <= 1;
}

}  // namespace fracas
