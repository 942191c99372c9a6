#include "server/room/expressions.hpp"

#include "proto/wire.pb.h"
#include "server/room/roster_updates.hpp"

namespace fracas {
namespace {

constexpr Rate appearance_rate{4, std::chrono::seconds{4}};
constexpr Rate emote_rate{4, std::chrono::seconds{8}};

}  // namespace

void Expressions::dress(Seat& seat, Appearance appearance) {
  waiting_.erase(seat.player());
  if (!try_to_dress(seat, appearance)) waiting_[seat.player()] = appearance;
}

void Expressions::emote(Seat& seat, Emote emote) {
  if (emote == Emote::none || seat.is_spectator()) return;
  if (chat_.is_muted(seat.key().identity)) {
    seats_.warn(seat, "You are muted.");
  } else if (unsent_.size() >= max_emotes_sent ||
             !seat.emote_limiter.take(emote_rate, room_.clock.now())) {
    seats_.warn(seat, "Wait a moment before the next emote.");
  } else {
    unsent_[seat.player()] = emote;
  }
}

void Expressions::advance() {
  std::erase_if(waiting_, [&](const auto& wish) {
    Seat* seat = seats_.find(wish.first);
    return !seat || try_to_dress(*seat, wish.second);
  });
  if (std::exchange(recorded_revision_, seats_.revision()) != seats_.revision())
    record_appearances();
  if (!unsent_.empty() && room_.clock.room_tick() >= next_emotes_on_) send_emotes();
}

bool Expressions::try_to_dress(Seat& seat, Appearance appearance) {
  if (seat.appearance == appearance) return true;
  if (!seat.appearance_limiter.take(appearance_rate, room_.clock.now())) return false;
  seat.appearance = appearance;
  seats_.note_change();
  return true;
}

void Expressions::record_appearances() {
  Appearances appearances;
  for (const Seat& seat : seats_.all()) appearances.push_back({seat.player(), seat.appearance});
  recorder_.dress(appearances);
}

void Expressions::send_emotes() {
  next_emotes_on_ = room_.clock.room_tick() + news_interval(seats_.size());
  proto::ServerMessage message;
  for (const auto& [player, emote] : std::exchange(unsent_, {})) {
    message.mutable_emotes()->add_players(number_of(player));
    message.mutable_emotes()->add_emotes(static_cast<std::uint32_t>(emote));
    recorder_.emote(player, emote);
  }
  seats_.broadcast(share(message.SerializeAsString()));
}

}  // namespace fracas
