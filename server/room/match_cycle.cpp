#include "server/room/match_cycle.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "server/room/debrief.hpp"
#include "shared/base/clock_text.hpp"

namespace fracas {
namespace {

constexpr Ticks wait_for_owners{150};
constexpr Ticks wait_for_a_choice = std::chrono::seconds{60};

using Origin = RunningMatch::Origin;

bool has_same_course(const PlaylistEntry& one, const PlaylistEntry& other) {
  const auto map_names = [](const PlaylistEntry& entry) {
    return entry.maps | std::views::transform([&](MapId map) { return (*entry.pack)[map].name; });
  };
  return one.pack->name == other.pack->name && std::ranges::equal(map_names(one), map_names(other));
}

}  // namespace

// ---- From phase to phase ----

void MatchCycle::start(SharedPack pack, Opening opening, Origin origin,
                       replay::Performances so_far) {
  drop();
  seats_.begin_match();
  replicator_.begin_match(pack);
  lineup_.emplace(room_, seats_,
                  match_.emplace(room_, recorder_, std::move(pack), std::move(opening), origin,
                                 std::move(so_far)));
}

void MatchCycle::start_planned(Origin origin) {
  Setup setup{.map = plan_.map, .seed = seed_, .options = plan_.options};
  if (origin == Origin::warm_up) {
    setup.options.variant = MatchOptions::Variant::warm_up;
    setup.judging = Switch::off;
  }
  start(plan_.pack, start_match(*plan_.pack, setup), origin);
}

void MatchCycle::drop() {
  lineup_.reset();
  match_.reset();
  replicator_.end_match();
  wait_ = {};
  deciding_ = false;
}

void MatchCycle::open_lobby() {
  // An author stays with the map that they are mending.
  if (!room_.settings.local)
    playlist_.pass_over([&](const MatchPlan& plan) { return wait_for(plan) > Ticks{}; });
  plan_ = playlist_.upcoming();
  seed_ = room_.random.next();
  // In a game of one's own with a single place, there is nobody to start together with.
  countdown_ = room_.settings.local && room_.settings.max_players == 1 ? Ticks{} : countdown_time;
  lobby_.open();
  start_planned(Origin::warm_up);
  room_.evening.change([](Evening& evening) { evening.results_of.clear(); });
}

void MatchCycle::inherit(const Inheritance& inheritance) {
  constexpr std::array origins{Origin::resumed, Origin::taken_over, Origin::decided};
  const Origin origin = origins.at(index_of(inheritance.way));
  start(inheritance.pack, {.world = inheritance.world}, origin, inheritance.performances);
  seats_.inherit(inheritance);
  wait_ = origin == Origin::taken_over ? wait_for_a_choice : wait_for_owners;
  // Unless the room remembers where it was, the playlist goes on from this match.
  const std::string& map = (*inheritance.pack)[inheritance.world.match.map].name;
  if (room_.evening->position == 0 && playlist_.choose(inheritance.pack->name, map, false))
    playlist_.move_on();
  if (origin != Origin::decided) return;
  logs_.replace(room_.evening->results_of, ChatHistory{/*from_the_start=*/false});
  playlist_.open_ballot();
}

void MatchCycle::run_lobby() {
  lobby_.deal_teams(*plan_.pack);
  if (is_paused()) return;
  if (!lobby_.may_start() || wait_for(plan_) > Ticks{}) {
    // A warm-up lasts no longer than its match would, which keeps its numbers in range.
    const bool is_stale = match_->world().tick - Tick{} >= plan_.pack->rules.time_limit;
    if (phase() == Phase::countdown) countdown_ = countdown_time;
    if (phase() == Phase::countdown || is_stale) start_planned(Origin::warm_up);
  } else if (countdown_ == Ticks{}) {
    start_planned(Origin::fresh);
    for (Seat& seat : seats_.all()) seat.is_ready = false;
    playlist_.move_on();
    room_.evening.change([](Evening& evening) { evening.starts_now = false; });
  } else {
    if (phase() == Phase::waiting) start_planned(Origin::preview);
    --countdown_;
  }
}

void MatchCycle::move_on() {
  playlist_.close_ballot();
  open_lobby();
}

// ---- Each tick ----

// An inherited match waits for all of its owners, or for the first to choose a character.
bool MatchCycle::is_awaiting_players() {
  if (wait_ == Ticks{}) return false;
  const auto is_ready = [&](const Seat& seat) {
    return seats_.is_present(seat) && seat.has_pack() && seat.role() != SeatRole::choosing;
  };
  const bool have_come = match_->origin() == Origin::taken_over
                             ? std::ranges::any_of(seats_.all(), is_ready)
                             : std::ranges::all_of(seats_.all(), is_ready);
  wait_ = have_come ? Ticks{} : wait_ - Ticks{1};
  return wait_ != Ticks{};
}

bool MatchCycle::is_paused() {
  paused_for_menu_ = paused_for_menu_ && room_.settings.local && seats_.size() == 1;
  return paused_for_menu_ || (room_.evening->paused && !draining_ && !deciding_);
}

Hold MatchCycle::next_hold() {
  if (is_paused()) return Hold::paused;
  if (phase() == Phase::countdown) return Hold::countdown;
  const bool has_audience = std::ranges::any_of(seats_.all(), [&](const Seat& seat) {
    return seats_.is_present(seat) && seat.has_pack() && seat.role() != SeatRole::idle;
  });
  const bool must_end = draining_ || deciding_;
  return is_awaiting_players() || (!has_audience && !must_end) ? Hold::waiting_for_players
                                                               : Hold::none;
}

void MatchCycle::gather_input() {
  const RoomTick room_tick = room_.clock.room_tick();
  for (Seat& seat : seats_.all()) {
    if (!seat.channel()) continue;
    InputBuffer& input = seat.channel()->input();
    const Command command = input.take(room_tick);
    if (seat.role() != SeatRole::player) continue;
    if (hold_ != Hold::none || (!seat.has_pack() && !seat.has_played)) {
      input.restate();
      continue;
    }
    if (const std::optional<Angle> aim = input.take_look(room_tick))
      match_->queue({seat.player(), Look{*aim}});
    match_->queue(command, seat.player());
  }
}

void MatchCycle::step() {
  const bool had_begun = match_->has_begun();
  const Outcomes outcomes = match_->step();
  report_runs(outcomes);
  replicator_.take_outcomes(outcomes, match_->world());
  if (match_->has_begun() && !had_begun) room_.observer.match_began(status());
}

void MatchCycle::report_runs(const Outcomes& outcomes) {
  if (!match_->pack()->script || !match_->is_recording() || match_->origin() == Origin::taken_over)
    return;
  for (const Outcome& run : outcomes) {
    if (run.type != OutcomeType::run) continue;
    // They may have left in this very tick. A bot has no owner.
    const std::vector<Owner> owners = seats_.owners();
    const auto owner = std::ranges::find(owners, run.actor.player, &Owner::player);
    if (owner == owners.end()) continue;
    match_->flush_log();
    room_.observer.run_timed({match_->plan(), owner->key.identity, run.actor.name,
                              Ticks{run.amount}, recorder_.path(), run.tick});
  }
}

Ticks MatchCycle::wait_for(const MatchPlan& plan) const {
  return failed_.wait_for(plan, room_.clock.room_tick());
}

std::string MatchCycle::explain_wait() const {
  if (phase() != Phase::waiting || !plan_.pack || wait_for(plan_) == Ticks{}) return "";
  return fmt::format("The mode's script has failed, and gets another try in {}.",
                     clock_text(wait_for(plan_)));
}

void MatchCycle::abort_for_script() {
  const MatchPlan plan = match_->plan();
  // A match that fails in its first tick still gets its log and its result.
  if (!match_->has_begun()) step();
  failed_.note_failure(plan, room_.clock.room_tick());
  if (room_.settings.local)
    playlist_.choose(plan.pack->name, (*plan.pack)[plan.map].name, /*has_moved_on=*/true);
  break_off(false);
  const std::string wait = explain_wait();
  const std::string notice =
      "The match was aborted. " + (wait.empty() ? "The mode's script has failed." : wait);
  for (Seat& seat : seats_.all()) {
    if (seat.channel()) seat.channel()->stream().tell(notice);
  }
}

// Spectators alone don't keep a match going, unless it is one that bots play for them.
bool MatchCycle::is_deserted() const {
  if (seats_.empty()) return true;
  if (!match_->is_recording() || match_->origin() == Origin::taken_over ||
      room_.settings.min_players == 0)
    return false;
  return std::ranges::all_of(
      seats_.all(), [](const Seat& seat) { return seat.is_spectator() && !seat.has_played; });
}

// Returns whether the room is empty.
bool MatchCycle::leave_if_deserted() {
  if (!is_deserted()) return false;
  cut_short({.abandoned = true});
  room_.evening.change([](Evening& evening) { evening.paused = evening.starts_now = false; });
  if (!seats_.empty()) open_lobby();
  return seats_.empty();
}

void MatchCycle::advance() {
  if (match_ && match_->have_results_shown()) move_on();
  const auto is_idle = [](const Seat& seat) { return seat.role() == SeatRole::idle; };
  if (draining_ && (phase() < Phase::playing || std::ranges::all_of(seats_.all(), is_idle)))
    seats_.free_all({RefusalReason::draining});
  if (leave_if_deserted()) return;
  if (!match_->is_real()) run_lobby();

  const Hold before = std::exchange(hold_, next_hold());
  if (hold_ == Hold::none || hold_ == Hold::countdown) lineup_->update();
  // The last to go may have been sent away as idle just now.
  if (seats_.empty() && leave_if_deserted()) return;
  gather_input();
  // A preview stands still, but for putting those who come into their places.
  if (hold_ == Hold::countdown && match_->has_events()) step();
  if (hold_ != Hold::none) {
    if (before == Hold::none && match_->is_recording()) match_->flush_log();
    return;
  }
  if (!match_->queue_decisions()) {
    abort_for_script();
    return;
  }
  if (std::exchange(deciding_, false)) match_->queue({.action = EndMatch{}});
  if (match_->is_real() && !seats_.bots().empty()) match_->queue_bots();
  step();
  if (!match_->is_recording() || !is_over(match_->world())) return;
  report_end(MatchEnding::decided);
  failed_.forget(match_->plan());
  room_.evening.change([&](Evening& evening) { evening.results_of = recorder_.path(); });
  // A moderator's choice of the next map is not put to the vote.
  if (!draining_ && room_.evening->map.empty()) playlist_.open_ballot();
}

void MatchCycle::report_end(MatchEnding ending) {
  auto [log, chat, finale] = match_->finish_log();
  if (ending == MatchEnding::decided) send_debrief(seats_, *match_, finale.finish());
  const World& world = match_->world();
  ++room_.counters.matches;
  diagnostic(Severity::info, room_.about(), "the match was {} after {} s", name_of(ending),
             world.tick.number / ticks_per_second);
  const std::vector<Owner> owners = seats_.owners();
  EndedMatch ended{result_of(*match_->pack(), world, ending, owners), log};
  if (ending == MatchEnding::decided && match_->origin() != Origin::taken_over) {
    ended.finishers = finishers_of(*match_->pack(), world, owners);
    ended.cooperative = was_cooperative(*match_->pack(), world.match);
  }
  room_.observer.match_ended(ended);
  room_.evening.change([&](Evening& evening) { add_match(evening.tally, ended.finishers); });
  logs_.replace(std::move(log), std::move(chat));
}

// ---- On request ----

void MatchCycle::decide() { deciding_ = phase() == Phase::playing; }

void MatchCycle::cut_short(Abort abort) {
  if (match_ && match_->is_recording()) {
    match_->queue({.action = abort});
    lineup_->queue_leaves();
    step();
    // A match may be resumed from the very tick of its verdict.
    report_end(is_over(match_->world()) ? MatchEnding::decided : ending_by(abort));
  }
  drop();
  playlist_.drop_ballot();
  seats_.begin_match();
  room_.evening.change([](Evening& evening) { evening.results_of.clear(); });
}

void MatchCycle::suspend() {
  if (match_ && match_->is_recording()) match_->suspend_log();
  drop();
}

void MatchCycle::break_off(bool starts_now) {
  cut_short({.abandoned = seats_.empty()});
  room_.evening.change([&](Evening& evening) {
    evening.paused = false;
    evening.starts_now = starts_now;
  });
  if (!seats_.empty()) open_lobby();
}

void MatchCycle::restart() {
  forget_failures();
  const bool was_real = match_ && match_->is_real();
  const bool is_same =
      was_real && playlist_.choose(match_->pack()->name, status().map, /*has_moved_on=*/true);
  // Those who played have said already that they are ready.
  break_off(is_same || room_.evening->starts_now);
  const bool starts_next = is_same || room_.settings.start == Start::by_itself;
  if (starts_next && room_.settings.local && seats_.size() == 1) countdown_ = {};
}

void MatchCycle::skip() {
  if (phase() < Phase::playing) playlist_.move_on();
  playlist_.close_ballot();
  break_off(false);
}

bool MatchCycle::change_map(std::string_view map, bool at_once) {
  if (!playlist_.choose(status().pack, map, phase() >= Phase::playing)) return false;
  forget_failures();
  if (at_once || phase() < Phase::playing) break_off(false);
  return true;
}

void MatchCycle::follow_playlist(const std::vector<PlaylistEntry>& old) {
  if (!std::ranges::equal(old, room_.settings.playlist, has_same_course)) {
    playlist_.start_over();
    if (phase() == Phase::results && !draining_) playlist_.open_ballot();
  }
  if (match_ && !match_->is_real() && plan_ != playlist_.upcoming()) open_lobby();
}

MatchPlan MatchCycle::plan() const {
  if (!match_) return playlist_.upcoming();
  return match_->is_real() ? match_->plan() : plan_;
}

RoomStatus MatchCycle::status() const {
  const RoomSettings& settings = room_.settings;
  const MatchPlan plan = this->plan();
  const bool is_real = match_ && match_->is_real();
  std::filesystem::path log = room_.evening->results_of;
  if (match_ && match_->is_recording()) log = recorder_.path();
  const std::size_t people = seats_.count_players();
  return {.name = settings.name,
          .pack = plan.pack->name,
          .map = (*plan.pack)[plan.map].name,
          .phase = phase(),
          .tick = is_real ? match_->world().tick : Tick{},
          .log = std::move(log),
          .people = people,
          .bots = phase() == Phase::waiting ? 0 : seats_.bots().size(),
          .spectators = seats_.size() - people,
          .idle = static_cast<std::size_t>(
              std::ranges::count(seats_.all(), SeatRole::idle, &Seat::role)),
          .max_players = settings.max_players,
          .has_password = !settings.password.empty(),
          .members_only = settings.members_only,
          .paused = room_.evening->paused,
          .draining = draining_,
          .counters = room_.counters};
}

}  // namespace fracas
