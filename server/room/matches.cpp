// One match after another: its start, each step, the results and the vote.
#include <algorithm>

#include "server/room/state.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

constexpr std::chrono::milliseconds wait_for_owners{2500};
constexpr std::chrono::seconds wait_for_a_choice{60};
constexpr std::size_t max_ballot_maps = 6;

const std::vector<MapId>& rotation_of(const RoomSettings& settings) {
  return settings.rotation.empty() ? settings.pack->rotation : settings.rotation;
}

// The rotation goes on from the map that is played, if it has it.
void turn_rotation_past(RoomState& room, MapId map) {
  const std::vector<MapId>& rotation = rotation_of(room.settings);
  for (std::size_t ahead = 0; ahead < rotation.size(); ++ahead) {
    if (rotation[(room.next_in_rotation + ahead) % rotation.size()] == map) {
      room.next_in_rotation += ahead + 1;
      return;
    }
  }
}

void set_up_play(RoomState& room, const SharedPack& pack, Opening opening) {
  const MapId map = opening.world.match.map;
  room.play = std::make_unique<Play>(Play{.pack = pack,
                                          .world = std::move(opening.world),
                                          .opening = std::move(opening.outcomes),
                                          .bots = {pack, map, room.settings.bot_level, draw(room)},
                                          .frame = Frame{pack}});
  turn_rotation_past(room, map);
  ++room.match_number;
  room.events.clear();
  room.seating_changed = room.ballot_changed = true;
  room.next_scores_on = room.beat;
  for (BotSeat& bot : room.bots) bot.in_match = false;

  const bool is_new_pack = std::exchange(room.offered_pack, pack->digest) != pack->digest;
  if (is_new_pack) room.offered_from = room.beat + Ticks{1};
  for (const auto& seat : room.seats) {
    seat->in_match = seat->choosing = false;
    seat->vote.reset();
    if (is_new_pack) seat->notices.clear();
    if (!seat->session) continue;
    seat->session->snapshots.forget();
    if (is_new_pack) offer_pack(room, *seat->session);
  }
}

bool is_playing(const RoomState& room, const Seat& seat) {
  return is_present(room, seat) && seat.session->ready && !seat.choosing;
}

// An inherited match waits for all of its owners, or for the first to choose a character.
bool is_waiting(RoomState& room) {
  Play& play = *room.play;
  if (play.wait == Duration{}) return false;
  if (!play.waiting_since) play.waiting_since = room.now;
  const auto plays = [&](const auto& seat) { return is_playing(room, *seat); };
  const bool have_come = play.taken_over ? std::ranges::any_of(room.seats, plays)
                                         : std::ranges::all_of(room.seats, plays);
  if (have_come || room.now - *play.waiting_since >= play.wait) play.wait = {};
  return play.wait != Duration{};
}

Hold hold_of(RoomState& room) {
  room.paused = room.paused && room.settings.may_pause && room.seats.size() == 1;
  if (room.paused) return Hold::paused;
  const bool has_audience = std::ranges::any_of(room.seats, [&](const auto& seat) {
    return is_present(room, *seat) && seat->session->ready;
  });
  // The operator's end of a match doesn't wait for anyone.
  const bool must_end = room.draining || std::ranges::any_of(room.events, [](const Event& event) {
                          return std::holds_alternative<EndMatch>(event.action);
                        });
  return is_waiting(room) || (!has_audience && !must_end) ? Hold::waiting_for_players : Hold::none;
}

void gather_input(RoomState& room) {
  for (const auto& seat : room.seats) {
    if (!seat->session) continue;
    Intake& intake = seat->session->intake;
    const Command command = intake.take(room.beat);
    if (!seat->in_match) continue;
    if (room.hold != Hold::none) {
      intake.restate();
      continue;
    }
    if (const std::optional<Angle> aim = intake.take_look(room.beat)) {
      room.events.push_back({seat->player, Look{*aim}});
    }
    append_events(command, seat->player, room.events);
  }
}

void hand_out(RoomState& room, const Outcomes& outcomes) {
  room.play->frame.spread(outcomes, room.play->world, room.beat);
  for (const Outcome& outcome : outcomes) {
    const auto notify = [&](PlayerId player) {
      Seat* seat = player == PlayerId::none ? nullptr : find_seat(room, player);
      if (seat) seat->notices.push(room.beat, outcome);
    };
    if (concerns_everyone(outcome)) {
      for (const auto& seat : room.seats) seat->notices.push(room.beat, outcome);
    } else {
      notify(outcome.actor.player);
      if (outcome.target.player != outcome.actor.player) notify(outcome.target.player);
    }
  }
}

void step_match(RoomState& room) {
  Play& play = *room.play;
  if (play.log == Play::Log::unopened) {
    play.log = Play::Log::open;
    room.recorder.begin(play.pack, play.world, play.opening);
    journal(Severity::info, room.about(), "a match of {} began on {}", play.pack->name,
            (*play.pack)[play.world.match.map].name);
  }
  const Outcomes outcomes = step(play.world, *play.pack, room.events);
  if (play.log == Play::Log::open) room.recorder.record(room.events, play.world, outcomes);
  room.events.clear();
  ++room.counters.steps;
  hand_out(room, outcomes);
}

void finish_log(RoomState& room) {
  Play& play = *room.play;
  play.log = Play::Log::finished;
  room.recorder.finish(play.world);
  room.has_log = true;
  room.log_bytes.reset();
  ++room.counters.matches;
  journal(Severity::info, room.about(), "the match ended after {} s",
          play.world.tick.number / ticks_per_second);
  room.observer.match_ended(*play.pack, play.world, room.recorder.path());
}

void open_ballot(RoomState& room) {
  std::vector<MapId>& ballot = room.play->ballot;
  if (room.draining || room.settings.pack->digest != room.play->pack->digest) return;
  const std::vector<MapId>& rotation = rotation_of(room.settings);
  for (std::size_t ahead = 0; ahead < rotation.size() && ballot.size() < max_ballot_maps; ++ahead) {
    const MapId map = rotation[(room.next_in_rotation + ahead) % rotation.size()];
    if (std::ranges::count(ballot, map) == 0) ballot.push_back(map);
  }
  if (ballot.size() < 2) ballot.clear();
  room.ballot_changed = true;
}

void move_on(RoomState& room) {
  // A tie goes to the first, which is the rotation's next.
  const std::vector<MapId>& ballot = room.play->ballot;
  const auto winner =
      std::ranges::max_element(ballot, {}, [&](MapId map) { return votes_for(room, map); });
  if (winner != ballot.end()) room.next_map = *winner;
  room.play.reset();
  if (room.draining) {
    free_all_seats(room, {RefusalReason::draining});
  } else {
    begin_match(room);
  }
}

}  // namespace

MapId upcoming_map(const RoomState& room) {
  const std::vector<MapId>& rotation = rotation_of(room.settings);
  return room.next_map.value_or(rotation[room.next_in_rotation % rotation.size()]);
}

std::size_t votes_for(const RoomState& room, MapId map) {
  return static_cast<std::size_t>(std::ranges::count(room.seats, map, &Seat::vote));
}

void inherit_match(RoomState& room, Inheritance inheritance) {
  set_up_play(room, inheritance.pack, {.world = std::move(inheritance.world)});
  Play& play = *room.play;
  play.taken_over = inheritance.way == Inheritance::Way::take_over;
  play.wait = play.taken_over ? Duration{wait_for_a_choice} : Duration{wait_for_owners};
  if (!play.taken_over) {
    play.log = Play::Log::open;
    room.recorder.resume(play.pack, play.world);
  }
  inherit_players(room, inheritance.owners);
}

void begin_match(RoomState& room) {
  const SharedPack& pack = room.settings.pack;
  const Setup setup{.map = upcoming_map(room), .seed = draw(room)};
  room.next_map.reset();
  set_up_play(room, pack, start_match(*pack, setup));
}

void advance_match(RoomState& room) {
  if (room.seats.empty()) {
    abandon_match(room);
    return;
  }
  if (const World& world = room.play->world;
      room.play->log == Play::Log::finished &&
      world.tick - world.match.ended_at >= room.play->pack->rules.results_time) {
    move_on(room);
    if (!room.play) return;
  }
  Play& play = *room.play;
  const Hold before = std::exchange(room.hold, hold_of(room));
  if (room.hold == Hold::none) settle_lineup(room);
  gather_input(room);
  if (room.hold != Hold::none) {
    if (before == Hold::none && play.log == Play::Log::open) room.recorder.flush();
    return;
  }
  if (!room.bots.empty()) play.bots.think(play.world, room.events);
  step_match(room);
  if (play.log == Play::Log::open && is_over(play.world)) {
    finish_log(room);
    open_ballot(room);
    room.next_scores_on = room.beat;
  }
}

void abandon_match(RoomState& room) {
  if (room.play && room.play->log == Play::Log::open) {
    room.events.insert(room.events.begin(), {.action = EndMatch{}});
    step_match(room);
    finish_log(room);
  }
  room.play.reset();
  room.paused = false;
}

}  // namespace fracas
