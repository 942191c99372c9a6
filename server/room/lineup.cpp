// Who plays in the match: people as they become ready, and bots in the places that are left.
#include <algorithm>

#include "server/room/state.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

BotSeat& add_bot(RoomState& room, PlayerId player, std::string_view wish) {
  BotSeat& bot = room.bots.emplace_back(BotSeat{player, name_for(room, wish)});
  room.names.insert(name_key(bot.name));
  return bot;
}

void remove_bot(RoomState& room, std::vector<BotSeat>::iterator bot) {
  room.names.erase(name_key(bot->name));
  room.bots.erase(bot);
}

// The newest bot of the largest team, which keeps the teams even.
std::vector<BotSeat>::iterator bot_to_spare(RoomState& room) {
  const World& world = room.play->world;
  std::array<int, max_teams + 1> sizes{};
  for (const Player& player : world.players) ++sizes[index_of(character_of(world, player).team)];
  return std::ranges::max_element(room.bots, {}, [&](const BotSeat& bot) {
    const Player* player = find_player(world, bot.player);
    return std::pair{player ? sizes[index_of(character_of(world, *player).team)] : 0, bot.player};
  });
}

void fill_with_bots(RoomState& room) {
  const std::size_t places = std::min({room.settings.bots, room.settings.max_players, max_players});
  const std::size_t wanted = places - std::min(places, count_players(room));
  while (room.bots.size() > wanted) {
    const auto bot = bot_to_spare(room);
    if (bot->in_match) room.events.push_back({bot->player, Leave{}});
    remove_bot(room, bot);
  }
  while (room.bots.size() < wanted) {
    add_bot(room, PlayerId{++room.last_player}, bot_name(room.bots_named++));
  }
}

void hand_to_bot(RoomState& room, PlayerId player, std::string_view name) {
  BotSeat& bot = add_bot(room, player, name);
  bot.in_match = true;
  room.events.push_back({player, TakeOver{bot.name, Controller::bot}});
}

void leave_match(RoomState& room, Seat& seat) {
  if (std::exchange(seat.in_match, false)) room.events.push_back({seat.player, Leave{}});
}

}  // namespace

void inherit_players(RoomState& room, const std::vector<Owner>& owners) {
  const World& world = room.play->world;
  for (const Player& player : world.players) {
    room.last_player = number_of(player.id);
    const std::string_view name = name_of(world, player.character);
    const auto owner = std::ranges::find(owners, player.id, &Owner::player);
    if (player.controller == Controller::bot) {
      add_bot(room, player.id, name).in_match = true;
    } else if (room.play->taken_over) {
      hand_to_bot(room, player.id, name);
    } else if (owner == owners.end() || find_seat(room, owner->identity)) {
      room.events.push_back({player.id, Leave{}});
    } else {
      add_seat(room, player.id, owner->identity, name_for(room, name)).in_match = true;
      room.events.push_back({player.id, Move{}});
    }
  }
  for (const Owner& owner : owners) {
    if (!find_seat(room, owner.identity)) room.observer.seat_freed(owner);
  }
}

void settle_lineup(RoomState& room) {
  if (!std::exchange(room.seating_changed, false)) return;
  room.roster_changed = true;
  if (!room.play->taken_over) fill_with_bots(room);
  for (const auto& seat : room.seats) {
    if (seat->spectator) leave_match(room, *seat);
    if (seat->spectator || seat->choosing || seat->in_match || !seat->session ||
        !seat->session->ready) {
      continue;
    }
    room.events.push_back({seat->player, Join{seat->name, Controller::person, seat->team}});
    seat->in_match = true;
    seat->session->intake.restate();
  }
  for (BotSeat& bot : room.bots) {
    if (std::exchange(bot.in_match, true)) continue;
    room.events.push_back({bot.player, Join{bot.name, Controller::bot}});
  }
}

void vacate_character(RoomState& room, Seat& seat) {
  if (seat.in_match && room.play && room.play->taken_over) {
    seat.in_match = false;
    hand_to_bot(room, seat.player, bot_name(room.bots_named++));
  }
  leave_match(room, seat);
}

void choose_character(RoomState& room, Seat& seat, PlayerId bot) {
  if (!seat.choosing) return;
  room.seating_changed = true;
  if (room.bots.empty()) seat.choosing = false;  // and joins with a new character
  const auto chosen = bot == PlayerId::none ? room.bots.begin()
                                            : std::ranges::find(room.bots, bot, &BotSeat::player);
  if (chosen == room.bots.end()) return;
  const PlayerId player = chosen->player;
  room.names.erase(name_key(seat.name));
  remove_bot(room, chosen);
  seat.name = name_for(room, seat.wanted_name);
  room.names.insert(name_key(seat.name));
  renumber_seat(room, seat, player);
  seat.choosing = false;
  seat.in_match = true;
  seat.session->intake.restate();
  room.events.push_back({player, TakeOver{seat.name, Controller::person}});
}

}  // namespace fracas
