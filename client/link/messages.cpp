// What the server says on the stream: one handler for each message.
#include <algorithm>

#include "client/link/state.hpp"
#include "proto/parse.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

constexpr std::size_t max_chat_lines = 100;
constexpr int max_ballot_maps = 16;

void take_refusal(LinkState& link, const proto::Refusal& message) {
  const Refusal refusal = read_refusal(message);
  if (refusal.reason == RefusalReason::restarting) {
    link.channel.reset();
    link.stream = LinkState::Stream::none;
    fail_log(link, explain(refusal));
    return;
  }
  end(link, {refusal.reason, explain(refusal)});
}

void take_welcome(LinkState& link, const proto::Welcome& welcome) {
  const bool has_played = link.stats.last_snapshot_at.has_value();
  if (has_played && welcome.resumed()) ++link.stats.resumes;
  if (welcome.seat() != link.welcome.seat()) link.next_notice = 0;
  if (welcome.rules_version() != rules_version &&
      welcome.rules_version() != link.welcome.rules_version()) {
    add_chat_line(link, {.text = "The server plays by other rules than this client knows, so your "
                                 "moves show only when it answers."});
  }
  link.welcome = welcome;
  link.welcome.set_room(visible_line(welcome.room()));
  link.stream = LinkState::Stream::open;
  link.channel.emplace(Channel{.seal = {Side::client, ConnectionId{welcome.connection()},
                                        link.secret, link.settings.first_packet},
                               .clock = BeatClock{link.now}});
  link.channel->fallback.trust(link.now);
  link.staging.interrupt();
  link.pack_download.reset();
  link.ballot.clear();
  if (welcome.may_choose() && link.settings.lean) {
    proto::ClientMessage message;
    message.mutable_request()->set_take_over(number_of(PlayerId::none));
    send(link, message);
  }
}

void take_chat(LinkState& link, const proto::Chat& chat) {
  add_chat_line(link,
                {.player = PlayerId{chat.player()},
                 .name = chat.player() == 0 ? "" : visible_name(chat.name()),
                 .alias = chat.alias(),
                 .team = chat.team() <= max_teams ? static_cast<Team>(chat.team()) : Team::none,
                 .team_only = chat.team_only(),
                 .text = visible_line(chat.text())});
}

void take_ballot(LinkState& link, const proto::Ballot& ballot) {
  link.ballot.clear();
  if (!link.channel->reader) return;
  for (int i = 0; i < std::min({ballot.maps_size(), ballot.votes_size(), max_ballot_maps}); ++i) {
    if (ballot.maps(i) >= link.pack->maps.size()) continue;
    link.ballot.push_back({static_cast<MapId>(ballot.maps(i)),
                           static_cast<int>(std::min<std::size_t>(ballot.votes(i), max_players))});
  }
}

void dispatch_message(LinkState& link, const proto::ServerMessage& message) {
  switch (message.message_case()) {
    case proto::ServerMessage::kDatagram:
      receive_packet(link, message.datagram(), Carrier::stream);
      break;
    case proto::ServerMessage::kPack:
      take_pack_offer(link, message.pack());
      break;
    case proto::ServerMessage::kLog:
      take_log_offer(link, message.log());
      break;
    case proto::ServerMessage::kChunk:
      take_chunk(link, message.chunk());
      break;
    case proto::ServerMessage::kRoster:
      if (!link.settings.lean) link.scoreboard.apply(message.roster());
      break;
    case proto::ServerMessage::kChat:
      take_chat(link, message.chat());
      break;
    case proto::ServerMessage::kBallot:
      take_ballot(link, message.ballot());
      break;
    case proto::ServerMessage::kStandby:
      link.channel->idle = message.standby().idle();
      link.channel->asleep = message.standby().asleep();
      break;
    default:  // the welcome, or from a later release
      break;
  }
}

}  // namespace

void add_chat_line(LinkState& link, ChatLine line) {
  line.number = link.chat.empty() ? 1 : link.chat.back().number + 1;
  line.at = link.now;
  link.chat.push_back(std::move(line));
  if (link.chat.size() > max_chat_lines) link.chat.pop_front();
}

void handle_message(LinkState& link, std::string_view bytes) {
  proto::ServerMessage message;
  const bool parsed = bytes.size() <= max_server_message_bytes && parse(bytes, message);
  if (parsed && message.has_refusal()) {
    take_refusal(link, message.refusal());
    return;
  }
  if (!parsed || message.has_welcome() != (link.stream == LinkState::Stream::greeting)) {
    end(link, {.words = "The server sent something that this client can't read."});
    return;
  }
  if (message.has_welcome()) take_welcome(link, message.welcome());
  link.contact_at = link.channel->stream_good_at = link.now;
  if (!message.has_datagram()) ++link.channel->messages_received;
  dispatch_message(link, message);
}

}  // namespace fracas
