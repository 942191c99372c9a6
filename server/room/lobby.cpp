#include "server/room/lobby.hpp"

#include <algorithm>
#include <map>

#include "shared/sim/queries.hpp"

namespace fracas {

void Lobby::open() {
  waits_for_pack_until_ = room_.clock.room_tick() + longest_wait_for_pack;
  dealt_.clear();
}

// Stricter than presence, or a game that was closed during the countdown would start a match.
bool Lobby::is_here(const Seat& seat) const {
  return seats_.is_present(seat) && seat.role() != SeatRole::idle &&
         (seat.channel()->stream().is_open() ||
          seats_.silence_of(seat) < InputBuffer::longest_silence);
}

bool Lobby::may_start() {
  bool has_audience = false;
  bool are_all_ready = true;
  std::size_t players = 0;
  std::size_t fetching = 0;
  for (const Seat& seat : seats_.all()) {
    if (!is_here(seat)) continue;
    has_audience |= seat.has_pack();
    if (seat.is_spectator()) continue;
    ++(seat.has_pack() ? players : fetching);
    are_all_ready &= seat.is_ready && seat.has_pack();
  }
  const RoomSettings& settings = room_.settings;
  const bool is_forced = room_.evening->starts_now;
  const std::size_t needed =
      is_forced ? std::min<std::size_t>(settings.min_players, 1) : settings.min_players;
  if (!has_audience || players < needed) return false;
  if (settings.start == Start::when_ready && !is_forced) return are_all_ready;
  if (fetching == 0) waits_for_pack_until_ = room_.clock.room_tick();
  return room_.clock.room_tick() >= waits_for_pack_until_;
}

void Lobby::deal_teams(const Pack& pack) {
  if (pack.rules.teams == 0 || pack.rules.script_picks_teams) return;
  std::vector<PlayerId> players;
  for (const Seat& seat : seats_.all()) {
    if (!seat.is_spectator()) players.push_back(seat.player());
  }
  if (std::exchange(dealt_, players) == players) return;

  struct Squad {
    std::size_t size = 0;
    double strength = 0;
  };
  std::vector<Squad> squads(static_cast<std::size_t>(pack.rules.teams));
  const auto enlist = [&](Seat& seat, Team team, double strength) {
    seat.wanted_team = team;
    ++squads[index_of(team) - 1].size;
    squads[index_of(team) - 1].strength += strength;
  };
  std::multimap<double, Seat*, std::greater<>> undecided;
  for (const PlayerId player : players) {
    Seat& seat = *seats_.find(player);
    const double strength = room_.observer.account_of(seat.key().identity).strength;
    if (is_team(pack, seats_.fixed_team_of(seat))) {
      enlist(seat, seats_.fixed_team_of(seat), strength);
    } else if (seat.chose_team && is_team(pack, seat.wanted_team)) {
      enlist(seat, seat.wanted_team, strength);
    } else {
      undecided.emplace(strength, &seat);
    }
  }
  // The strongest first, each to the weakest of the smallest teams.
  for (const auto& [strength, seat] : undecided) {
    const auto squad = std::ranges::min_element(
        squads, {}, [](const Squad& each) { return std::pair{each.size, each.strength}; });
    enlist(*seat, static_cast<Team>(squad - squads.begin() + 1), strength);
  }
  seats_.note_change();
}

}  // namespace fracas
