#include "server/room/chat.hpp"

#include "proto/wire.pb.h"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

constexpr Rate chat_rate{5, std::chrono::seconds{10}};
// Each line goes to everyone, so a crowd shares a limit too.
constexpr Rate room_chat_rate{40, std::chrono::seconds{4}};

}  // namespace

void Chat::say(Seat& speaker, std::string_view text, bool team_only) {
  if (is_muted(speaker.key().identity)) {
    seats_.warn(speaker, "You are muted.");
  } else if (!speaker.chat_limiter.take(chat_rate, room_.clock.now())) {
    seats_.warn(speaker, "Not sent: you are chatting too fast.");
  } else if (!limiter_.take(room_chat_rate, room_.clock.now())) {
    seats_.warn(speaker, "Not sent: the room's chat is too busy.");
  } else {
    spread(&speaker, text, team_only);
  }
}

void Chat::announce(std::string_view text) { spread(nullptr, text, false); }

void Chat::set_muted(const Digest& identity, bool muted) {
  if (muted) {
    muted_.insert(identity);
  } else {
    muted_.erase(identity);
  }
  for (Seat& seat : seats_.all()) {
    if (seat.key().identity != identity || !seat.channel()) continue;
    seat.channel()->stream().tell(muted ? "A moderator has muted you." : "You may chat again.");
  }
}

void Chat::spread(const Seat* speaker, std::string_view text, bool team_only) {
  const std::string line = visible_line(text);
  if (line.empty()) return;
  RunningMatch* match = cycle_.match();
  const Team team = speaker ? match->team_of(speaker->player()) : Team::none;
  proto::ServerMessage message;
  proto::Chat& chat = *message.mutable_chat();
  chat.set_text(line);
  chat.set_team_only(team_only);
  chat.set_team(static_cast<std::uint32_t>(team));
  if (speaker) {
    chat.set_player(number_of(speaker->player()));
    chat.set_name(speaker->name());
    chat.set_alias(speaker->alias());
  }
  const SharedBytes bytes = share(message.SerializeAsString());

  std::vector<Digest> listeners;
  for (Seat& seat : seats_.all()) {
    // Spectators are a team of their own, and so are the players of a mode without teams.
    const bool is_meant = !team_only || (seat.is_spectator() == speaker->is_spectator() &&
                                         match->team_of(seat.player()) == team);
    if (!seat.channel() || !is_meant) continue;
    seat.channel()->stream().send(bytes);
    if (seat.channel()->stream().is_open()) listeners.push_back(seat.key().identity);
  }
  if (team_only) return;
  if (match && match->is_recording()) match->record_chat(chat.name(), line, listeners);
  const Visitor visitor = speaker ? speaker->visitor() : Visitor{};
  room_.observer.chat_said(speaker ? &visitor : nullptr, line);
  diagnostic(Severity::info, room_.about(chat.name()), "says: {}", line);
}

}  // namespace fracas
