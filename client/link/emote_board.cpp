#include "client/link/emote_board.hpp"

#include "proto/wire.pb.h"

namespace fracas {
namespace {

double ticks_in(Duration time) {
  return std::chrono::duration<double, Ticks::period>{time}.count();
}

}  // namespace

void EmoteBoard::take(const proto::Emotes& emotes, const Scoreboard& scoreboard, Instant now) {
  std::erase_if(shown_, [&](const auto& entry) {
    return !scoreboard.find(entry.first) || ticks_in(now - entry.second.since) >= Bubble::lifetime;
  });
  for (int row = 0; row < std::min(emotes.players_size(), emotes.emotes_size()); ++row) {
    const PlayerId player{emotes.players(row)};
    const Emote emote = emote_from(emotes.emotes(row));
    if (emote != Emote::none && scoreboard.find(player)) shown_[player] = {emote, now};
  }
}

std::vector<Bubble> EmoteBoard::bubbles(Instant now) const {
  std::vector<Bubble> bubbles;
  for (const auto& [player, shown] : shown_) {
    const double age = ticks_in(now - shown.since);
    if (age < Bubble::lifetime) bubbles.push_back({player, shown.emote, age});
  }
  return bubbles;
}

}  // namespace fracas
