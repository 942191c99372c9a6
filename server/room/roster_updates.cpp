#include "server/room/roster_updates.hpp"

#include <algorithm>

#include "shared/wire/names.hpp"

namespace fracas {
namespace {

Ticks scores_interval(std::size_t people) {
  return Ticks{std::clamp(static_cast<int>(people), 15, 300)};
}
constexpr Ticks pings_interval = std::chrono::seconds{5};

}  // namespace

Ticks news_interval(std::size_t people) {
  return Ticks{std::clamp(static_cast<int>(people) / 16, 3, 60)};
}

void RosterUpdates::greet(ClientStream& stream) { stream.send(roster_.whole()); }

void RosterUpdates::send_changes(std::uint32_t match_number) {
  const RoomTick room_tick = room_.clock.room_tick();
  const std::pair match_and_end{match_number, cycle_.match()->has_ended()};
  if (const auto depth =
          roster_due(std::exchange(match_and_end_, match_and_end) != match_and_end)) {
    seats_revision_ = seats_.revision();
    next_entries_on_ = room_tick + news_interval(seats_.size());
    if (const SharedBytes changes = roster_.update(roster_lines(), *depth))
      seats_.broadcast(changes);
  }
}

std::optional<Roster::Depth> RosterUpdates::roster_due(bool is_urgent) {
  const RoomTick room_tick = room_.clock.room_tick();
  if (!is_urgent && room_tick < next_scores_on_) {
    if (seats_revision_ == seats_.revision() || room_tick < next_entries_on_) return std::nullopt;
    return Roster::Depth::entries;
  }
  next_scores_on_ = room_tick + scores_interval(seats_.size());
  if (room_tick < next_pings_on_) return Roster::Depth::scores;
  next_pings_on_ = room_tick + pings_interval;
  return Roster::Depth::pings;
}

std::vector<Roster::Line> RosterUpdates::roster_lines() const {
  const World& world = cycle_.match()->world();
  std::vector<Roster::Line> lines;
  for (const Player& player : world.players) {
    const Seat* seat = seats_.find(player.id);
    const Entity& character = character_of(world, player);
    lines.push_back(
        {player.id,
         {seat ? seat->name() : visible_name(name_of(world, character.id)),
          seat ? seat->alias() : 0, character.team, !seat, false, seat && seat->is_ready,
          seat ? seat->user_role() : UserRole::none,
          seat ? seat->appearance : appearance_of_bot(player.id)},
         {player.score, player.defeats, player.falls, seat ? seats_.ping_of(*seat) : std::nullopt,
          Ticks{player.best_time}, cycle_.match()->performance_of(player.id).monsters}});
  }
  for (const Seat& seat : seats_.all()) {
    if (find_player(world, seat.player())) continue;
    lines.push_back({seat.player(),
                     {.name = seat.name(),
                      .alias = seat.alias(),
                      .spectator = true,
                      .role = seat.user_role(),
                      .appearance = seat.appearance}});
  }
  return lines;
}

}  // namespace fracas
