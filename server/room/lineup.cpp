#include "server/room/lineup.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace fracas {
namespace {

// Of teams and of the idle.
constexpr Ticks review_interval{15};

class TeamSizes {
 public:
  TeamSizes(const World& world, const Pack& pack) : teams_(pack.rules.teams) {
    for (const Player& player : world.players) {
      const std::size_t team = index_of(character_of(world, player).team);
      ++all_[team];
      if (player.controller == Controller::person) ++people_[team];
    }
  }

  int all(Team team) const { return all_[index_of(team)]; }
  int people(Team team) const { return people_[index_of(team)]; }
  Team smallest() const { return team_at(std::ranges::min_element(playing())); }
  Team largest() const { return team_at(std::ranges::max_element(playing())); }

 private:
  std::span<const int> playing() const {
    return std::span{all_}.subspan(1, static_cast<std::size_t>(teams_));
  }
  Team team_at(std::span<const int>::iterator size) const {
    return static_cast<Team>(size - playing().begin() + 1);
  }

  int teams_;
  std::array<int, max_teams + 1> all_{};
  std::array<int, max_teams + 1> people_{};
};

}  // namespace

void Lineup::update() {
  if (revision_ == seats_.revision() && match_.world().tick.number % review_interval.count() == 0) {
    bench_the_idle();
    even_out_teams();
  }
  if (revision_ == seats_.revision()) return;
  if (match_.origin() == RunningMatch::Origin::taken_over) {
    hand_over_to_bots();
  } else if (match_.phase() != Phase::waiting) {
    fill_with_bots();
  }
  queue_leaves();
  queue_joins();
  revision_ = seats_.revision();
}

void Lineup::fill_with_bots() {
  const std::size_t places =
      std::min({room_.settings.bots, room_.settings.max_players, max_players});
  const std::size_t wanted = places - std::min(places, seats_.count_players());
  while (seats_.bots().size() < wanted) seats_.add_bot();
  if (seats_.bots().size() == wanted) return;
  // The newest of the largest team gives way.
  const TeamSizes sizes{match_.world(), *match_.pack()};
  const auto dispensability = [&](const BotSeat& bot) {
    return std::pair{sizes.all(match_.team_of(bot.player)), bot.player};
  };
  while (seats_.bots().size() > wanted) {
    seats_.remove_bot(std::ranges::max_element(seats_.bots(), {}, dispensability)->player);
  }
}

void Lineup::hand_over_to_bots() {
  for (const Player& player : match_.world().players) {
    if (player.controller == Controller::person && !seats_.find(player.id) &&
        std::ranges::count(seats_.bots(), player.id, &BotSeat::player) == 0) {
      seats_.add_bot(player.id);
    }
  }
}

void Lineup::queue_leaves() {
  for (const Player& player : match_.world().players) {
    const Seat* seat = seats_.find(player.id);
    const bool stays = seat ? seat->role() == SeatRole::player
                            : std::ranges::count(seats_.bots(), player.id, &BotSeat::player) > 0;
    if (!stays) match_.queue({player.id, Leave{.may_return = match_.is_real()}});
  }
}

void Lineup::queue_join(PlayerId id, const std::string& name, Controller controller, Team team) {
  const World& world = match_.world();
  const Player* player = find_player(world, id);
  if (!player) {
    match_.queue({id, Join{name, controller, team}});
  } else if (player->controller != controller || name_of(world, player->character) != name) {
    match_.queue({id, TakeOver{name, controller}});
  } else {
    return;
  }
  if (Seat* seat = seats_.find(id)) seat->channel()->input().restate();
}

void Lineup::queue_person(Seat& seat) {
  const Pack& pack = *match_.pack();
  if (pack.rules.script_picks_teams) {
    queue_join(seat.player(), seat.name(), Controller::person, Team::none);
    return;
  }
  const Team fixed = seats_.fixed_team_of(seat);
  if (is_team(pack, fixed)) seat.wanted_team = fixed;
  queue_join(seat.player(), seat.name(), Controller::person, seat.wanted_team);
  if ((!match_.is_real() || seat.wanted_team == fixed) && is_team(pack, seat.wanted_team) &&
      match_.team_of(seat.player()) != seat.wanted_team) {
    match_.queue({seat.player(), ChangeTeam{seat.wanted_team, /*forced=*/true}});
  }
}

void Lineup::queue_joins() {
  for (Seat& seat : seats_.all()) {
    if (seat.role() != SeatRole::player) continue;
    if (!seat.channel()) {
      // An owner who has yet to come back after a restart holds no key.
      if (!revision_ && find_player(match_.world(), seat.player()))
        match_.queue({seat.player(), Move{}});
    } else if (seat.has_pack()) {
      queue_person(seat);
      // In a match that was taken over, a bot gets the character of somebody who leaves.
      seat.has_played = match_.is_real() && match_.origin() != RunningMatch::Origin::taken_over;
    }
    if (std::exchange(seat.changes_team, false))
      match_.queue({seat.player(), ChangeTeam{seat.wanted_team}});
  }
  if (match_.phase() == Phase::waiting) return;
  for (const BotSeat& bot : seats_.bots())
    queue_join(bot.player, bot.name, Controller::bot, Team::none);
}

// During a match never to a team with more people, nor to one that would be too large and has no
// bot to send back.
void Lineup::request_team(Seat& seat, Team team) {
  if (!is_team(*match_.pack(), team)) return;
  if (match_.pack()->rules.script_picks_teams) {
    seats_.warn(seat, "This mode picks the teams by itself.");
    return;
  }
  if (is_team(*match_.pack(), seats_.fixed_team_of(seat))) {
    seats_.warn(seat, "A moderator has chosen your team.");
    return;
  }
  const Team own = match_.team_of(seat.player());
  const bool changes = match_.is_real() && own != Team::none && own != team;
  if (changes) {
    const TeamSizes sizes{match_.world(), *match_.pack()};
    const bool has_bot = sizes.all(team) > sizes.people(team);
    if (sizes.people(team) > sizes.people(own) || (!has_bot && sizes.all(team) >= sizes.all(own))) {
      seats_.warn(seat, "That would leave the teams uneven.");
      return;
    }
  }
  seat.wanted_team = team;
  seat.chose_team = true;
  seat.changes_team = changes;
  seats_.note_change();
}

void Lineup::even_out_teams() {
  const World& world = match_.world();
  const Rules& rules = match_.pack()->rules;
  if (rules.teams == 0 || rules.script_picks_teams || match_.phase() != Phase::playing ||
      match_.origin() == RunningMatch::Origin::taken_over) {
    return;
  }
  const TeamSizes sizes{world, *match_.pack()};
  const Team from = sizes.largest();
  const Team to = sizes.smallest();
  const int moves = (sizes.all(from) - sizes.all(to)) / 2;
  uneven_since_ = moves == 0 ? std::nullopt : std::optional{uneven_since_.value_or(world.tick)};
  if (moves == 0) return;

  // Bots go first, then those who are out of play, then those who came last.
  std::vector<const Player*> players;
  for (const Player& player : world.players) {
    const Seat* seat = seats_.find(player.id);
    if (character_of(world, player).team == from && (!seat || seats_.fixed_team_of(*seat) != from))
      players.push_back(&player);
  }
  std::ranges::sort(players, std::greater{}, [&](const Player* player) {
    return std::tuple{player->controller == Controller::bot, !in_play(character_of(world, *player)),
                      player->joined_at, player->id};
  });
  for (const Player* player : players | std::views::take(moves)) {
    if (Seat* seat = seats_.find(player->id)) {
      if (world.tick - *uneven_since_ < longest_uneven_play) return;
      seat->wanted_team = to;
      seat->chose_team = false;
      if (seat->channel())
        seat->channel()->stream().tell("You were moved, to make the teams even.");
    }
    match_.queue({player->id, ChangeTeam{to, /*forced=*/true}});
  }
}

void Lineup::bench_the_idle() {
  if (room_.settings.idle_time == std::chrono::seconds{} || match_.phase() == Phase::countdown)
    return;
  const World& world = match_.world();
  for (const Player& player : world.players) {
    Seat* seat = seats_.find(player.id);
    if (!seat || !seats_.is_present(*seat)) continue;
    const Ticks idle =
        seat->idle.advance(review_interval, seat->channel()->input().commands_taken(),
                           character_of(world, player), world.tick);
    if (idle >= room_.settings.idle_time) seats_.make_idle(*seat);
  }
}

}  // namespace fracas
