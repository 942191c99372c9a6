// What a client asks for on its stream: one handler for each message.
#include <algorithm>

#include "proto/parse.hpp"
#include "server/room/state.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

// Far above a download's acknowledgements and a stalled stream's packets together.
constexpr Rate message_rate{4000, std::chrono::seconds{10}};
constexpr Rate chat_rate{5, std::chrono::seconds{10}};
// Each line goes to everyone, so a crowd shares a limit too.
constexpr Rate room_chat_rate{40, std::chrono::seconds{4}};
constexpr Rate wish_rate{10, std::chrono::seconds{10}};

void handle_ready(RoomState& room, Seat& seat, std::string_view digest) {
  const auto same_byte = [](char a, std::uint8_t b) { return static_cast<std::uint8_t>(a) == b; };
  if (seat.session->ready || !std::ranges::equal(digest, room.offered_pack, same_byte)) return;
  seat.session->ready = true;
  seat.session->pack = {};
  room.seating_changed = true;
}

void handle_chat(RoomState& room, Seat& seat, const proto::Chat& chat) {
  std::string_view obstacle;
  if (seat.muted) {
    obstacle = "You are muted.";
  } else if (!seat.chat.take(chat_rate, room.now)) {
    obstacle = "Not sent: you are chatting too fast.";
  } else if (!room.chat.take(room_chat_rate, room.now)) {
    obstacle = "Not sent: the room's chat is too busy.";
  } else if (const std::string text = visible_line(chat.text()); !text.empty()) {
    spread_chat(room, &seat, text, chat.team_only());
  }
  if (!obstacle.empty() && seat.warnings.take(chat_rate, room.now)) tell(room, seat, obstacle);
}

void set_spectating(RoomState& room, Seat& seat, bool spectator) {
  if (spectator != seat.spectator && !has_room_for(room, spectator)) {
    tell(room, seat, spectator ? "There is no place for another spectator." : "The room is full.");
    return;
  }
  seat.spectator = spectator;
  seat.choosing = false;
  room.seating_changed = true;
}

// Only to a smaller team, counting people alone: bots come and go to make up the rest.
void change_team(RoomState& room, Seat& seat, Team team) {
  const World& world = room.play->world;
  if (!is_team(*room.play->pack, team)) return;
  if (const Player* own = find_player(world, seat.player)) {
    const auto people_in = [&](Team of) {
      return std::ranges::count_if(world.players, [&](const Player& player) {
        return player.controller == Controller::person && character_of(world, player).team == of;
      });
    };
    if (people_in(team) > people_in(character_of(world, *own).team)) {
      tell(room, seat, "That team has more players than yours.");
      return;
    }
    if (room.hold != Hold::none) {
      std::erase_if(room.events, [&](const Event& event) {
        return event.player == seat.player && std::holds_alternative<ChangeTeam>(event.action);
      });
    }
    room.events.push_back({seat.player, ChangeTeam{team}});
  }
  seat.team = team;
  room.seating_changed = true;
}

void cast_vote(RoomState& room, Seat& seat, MapId map) {
  if (std::ranges::count(room.play->ballot, map) == 0) return;
  seat.vote = map;
  room.ballot_changed = true;
}

void handle_wish(RoomState& room, Seat& seat, const proto::Wish& wish) {
  // These cost nothing, and a client that is leaving or pausing must not be left waiting.
  if (wish.has_leave()) {
    free_seat(room, seat, std::nullopt);
  } else if (wish.has_pause()) {
    room.paused = wish.pause() && room.seats.size() == 1;
  } else if (wish.has_vote()) {
    cast_vote(room, seat, static_cast<MapId>(wish.vote()));
  } else if (wish.has_log()) {
    ask_for_log(room, seat);
  } else if (wish.has_take_over()) {
    choose_character(room, seat, PlayerId{wish.take_over()});
  } else if (!seat.wishes.take(wish_rate, room.now)) {
    if (seat.warnings.take(chat_rate, room.now)) tell(room, seat, "Wait a moment and try again.");
  } else if (wish.has_spectate()) {
    set_spectating(room, seat, wish.spectate());
  } else if (wish.has_team()) {
    change_team(room, seat, static_cast<Team>(wish.team()));
  }
}

}  // namespace

void handle_message(RoomState& room, Seat& seat, std::string_view bytes) {
  proto::ClientMessage message;
  if (bytes.size() > max_client_message_bytes ||
      !seat.session->messages.take(message_rate, room.now) || !parse(bytes, message)) {
    journal_rarely(Severity::warning, room.about(seat), "sent a bad message, or too many");
    free_seat(room, seat, Refusal{RefusalReason::bad_message});
    return;
  }
  seat.heard_at = room.now;
  switch (message.message_case()) {
    case proto::ClientMessage::kDatagram:
      receive_packet(room, seat, message.datagram(), std::nullopt);
      break;
    case proto::ClientMessage::kReady:
      handle_ready(room, seat, message.ready());
      break;
    case proto::ClientMessage::kFetch:
      confirm_upload(*seat.session, message.fetch());
      break;
    case proto::ClientMessage::kChat:
      handle_chat(room, seat, message.chat());
      break;
    case proto::ClientMessage::kWish:
      handle_wish(room, seat, message.wish());
      break;
    default:  // from a later release
      break;
  }
}

}  // namespace fracas
