#include "server/room/debrief.hpp"

#include <algorithm>
#include <utility>

#include "proto/wire.pb.h"

namespace fracas {

void send_debrief(Seats& seats, const RunningMatch& match, std::string finale) {
  const auto count = [](std::int64_t number) {
    return static_cast<std::uint32_t>(std::min<std::int64_t>(number, largest_count));
  };
  proto::ServerMessage message;
  for (Seat& seat : seats.all()) {
    if (!seat.channel() || !find_player(match.world(), seat.player())) continue;
    const replay::AttackFigures attacks = match.performance_of(seat.player()).attacks;
    proto::Performance& performance = *message.mutable_performance();
    performance.set_uses(count(attacks.uses));
    performance.set_hits(count(attacks.uses_that_hit));
    performance.set_damage(count(attacks.damage));
    seat.channel()->stream().send(share(message.SerializeAsString()));
  }
  if (finale.empty()) return;
  message.set_finale(std::move(finale));
  seats.broadcast(share(message.SerializeAsString()));
}

}  // namespace fracas
