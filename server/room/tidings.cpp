// What a room tells its clients on their streams: the roster, the vote and chat.
#include <algorithm>

#include "server/room/state.hpp"

namespace fracas {
namespace {

// News of everyone goes to everyone, so the larger the room, the rarer it is.
Ticks entries_interval(std::size_t people) {
  return Ticks{std::clamp(static_cast<int>(people) / 16, 3, 60)};
}
Ticks scores_interval(std::size_t people) {
  return Ticks{std::clamp(static_cast<int>(people), 15, 300)};
}
constexpr Ticks pings_interval = std::chrono::seconds{5};

SharedMessage share(const proto::ServerMessage& message) {
  return std::make_shared<const std::string>(message.SerializeAsString());
}

void broadcast(RoomState& room, const SharedMessage& message) {
  for (const auto& seat : room.seats) {
    if (seat->session) send(room, *seat->session, message);
  }
}

Team team_of(const RoomState& room, const Seat& seat) {
  const Player* player = room.play ? find_player(room.play->world, seat.player) : nullptr;
  return player ? character_of(room.play->world, *player).team : Team::none;
}

std::vector<Roster::Line> roster_lines(const RoomState& room) {
  const World& world = room.play->world;
  std::vector<Roster::Line> lines;
  for (const Player& player : world.players) {
    const Seat* seat = find_seat(room, player.id);
    const Entity& character = character_of(world, player);
    lines.push_back(
        {player.id,
         {seat ? seat->name : visible_name(name_of(world, character.id)), character.team, !seat},
         {player.score, player.defeats, player.falls, seat ? ping_of(room, *seat) : std::nullopt}});
  }
  for (const auto& seat : room.seats) {
    if (find_player(world, seat->player)) continue;
    lines.push_back({seat->player, {.name = seat->name, .spectator = true}});
  }
  return lines;
}

std::optional<Roster::Depth> roster_due(RoomState& room) {
  if (room.beat < room.next_scores_on) {
    if (!room.roster_changed || room.beat < room.next_entries_on) return std::nullopt;
    return Roster::Depth::entries;
  }
  room.next_scores_on = room.beat + scores_interval(room.seats.size());
  if (room.beat < room.next_pings_on) return Roster::Depth::scores;
  room.next_pings_on = room.beat + pings_interval;
  return Roster::Depth::pings;
}

}  // namespace

void send(RoomState& room, Session& session, SharedMessage message) {
  // It counts even if it can't be sent, which tells the client that it needs a new stream.
  ++session.messages_sent;
  if (session.stream_open) room.outlet.send_message(session.connection, std::move(message));
}

void send(RoomState& room, Session& session, const proto::ServerMessage& message) {
  send(room, session, share(message));
}

void tell(RoomState& room, Seat& seat, std::string_view text) {
  if (!seat.session) return;
  proto::ServerMessage message;
  message.mutable_chat()->set_text(std::string(text));
  send(room, *seat.session, message);
}

void spread_chat(RoomState& room, const Seat* speaker, std::string_view text, bool team_only) {
  const Team team = speaker ? team_of(room, *speaker) : Team::none;
  proto::ServerMessage message;
  proto::Chat& chat = *message.mutable_chat();
  chat.set_text(std::string(text));
  chat.set_team_only(team_only);
  chat.set_team(static_cast<std::uint32_t>(team));
  if (speaker) {
    chat.set_player(number_of(speaker->player));
    chat.set_name(speaker->name);
  }
  const SharedMessage shared = share(message);
  if (!team_only) {
    broadcast(room, shared);
    if (room.play && room.play->log == Play::Log::open) room.recorder.chat(chat.name(), text);
    journal(Severity::info, {room.settings.name, chat.name()}, "says: {}", text);
    return;
  }
  // Spectators are a team of their own, and so are the players of a mode without teams.
  for (const auto& seat : room.seats) {
    if (seat->session && seat->spectator == speaker->spectator && team_of(room, *seat) == team) {
      send(room, *seat->session, shared);
    }
  }
}

SharedMessage ballot_message(const RoomState& room) {
  proto::ServerMessage message;
  proto::Ballot& ballot = *message.mutable_ballot();
  for (const MapId map : room.play->ballot) {
    ballot.add_maps(static_cast<std::uint32_t>(map));
    ballot.add_votes(static_cast<std::uint32_t>(votes_for(room, map)));
  }
  return share(message);
}

void send_tidings(RoomState& room) {
  if (const std::optional<Roster::Depth> depth = roster_due(room)) {
    room.roster_changed = false;
    room.next_entries_on = room.beat + entries_interval(room.seats.size());
    if (const SharedMessage changes = room.roster.update(roster_lines(room), *depth)) {
      broadcast(room, changes);
    }
  }
  if (room.ballot_changed && room.beat >= room.next_ballot_on) {
    room.ballot_changed = false;
    room.next_ballot_on = room.beat + entries_interval(room.seats.size());
    broadcast(room, ballot_message(room));
  }
}

}  // namespace fracas
