#include "server/room/match_cycle.hpp"

#include <algorithm>
#include <utility>

namespace fracas {
namespace {

constexpr Ticks wait_for_owners{150};
constexpr Ticks wait_for_a_choice = std::chrono::seconds{60};

}  // namespace

void MatchCycle::start(SharedPack pack, Opening opening, RunningMatch::Origin origin) {
  rotation_.note_played(opening.world.match.map);
  seats_.begin_match();
  replicator_.begin_match(pack);
  lineup_.emplace(room_, seats_,
                  match_.emplace(room_, recorder_, std::move(pack), std::move(opening), origin));
}

void MatchCycle::drop() {
  lineup_.reset();
  match_.reset();
  replicator_.end_match();
  wait_ = {};
  paused_ = deciding_ = false;
}

void MatchCycle::begin() {
  const SharedPack& pack = room_.settings.pack;
  start(pack, start_match(*pack, {.map = rotation_.upcoming(), .seed = room_.random.next()}),
        RunningMatch::Origin::fresh);
}

void MatchCycle::inherit(const Inheritance& inheritance) {
  const bool resumes = inheritance.way == Inheritance::Way::resume;
  start(inheritance.pack, {.world = inheritance.world},
        resumes ? RunningMatch::Origin::resumed : RunningMatch::Origin::taken_over);
  seats_.inherit(inheritance);
  wait_ = resumes ? wait_for_owners : wait_for_a_choice;
}

// An inherited match waits for all of its owners, or for the first to choose a character.
bool MatchCycle::is_awaiting_players() {
  if (wait_ == Ticks{}) return false;
  const auto is_ready = [&](const Seat& seat) {
    return seats_.is_present(seat) && seat.has_pack() && seat.role() != SeatRole::choosing;
  };
  const bool have_come = match_->origin() == RunningMatch::Origin::taken_over
                             ? std::ranges::any_of(seats_.all(), is_ready)
                             : std::ranges::all_of(seats_.all(), is_ready);
  wait_ = have_come ? Ticks{} : wait_ - Ticks{1};
  return wait_ != Ticks{};
}

Hold MatchCycle::next_hold() {
  paused_ = paused_ && room_.settings.local && seats_.size() == 1;
  if (paused_) return Hold::paused;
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

void MatchCycle::step() { replicator_.take_outcomes(match_->step(), match_->world()); }

void MatchCycle::advance() {
  const auto is_idle = [](const Seat& seat) { return seat.role() == SeatRole::idle; };
  if (draining_ && std::ranges::all_of(seats_.all(), is_idle))
    seats_.free_all({RefusalReason::draining});
  if (seats_.empty()) {
    abort();
    return;
  }
  if (match_->have_results_shown()) move_on();
  if (!match_) return;

  const Hold before = std::exchange(hold_, next_hold());
  if (hold_ == Hold::none) lineup_->update();
  // The last to go may have been sent away as idle just now.
  if (seats_.empty()) {
    abort();
    return;
  }
  gather_input();
  if (hold_ != Hold::none) {
    if (before == Hold::none && match_->is_recording()) match_->flush_log();
    return;
  }
  if (std::exchange(deciding_, false)) match_->queue({.action = EndMatch{}});
  if (!seats_.bots().empty()) match_->queue_bots();
  step();
  if (!match_->is_recording() || !is_over(match_->world())) return;
  report_end(MatchEnding::decided);
  if (!draining_ && room_.settings.pack->digest == match_->pack()->digest) rotation_.open_ballot();
}

void MatchCycle::report_end(MatchEnding ending) {
  auto [log, chat] = match_->finish_log();
  ++room_.counters.matches;
  diagnostic(Severity::info, room_.about(), "the match was {} after {} s", name_of(ending),
             match_->world().tick.number / ticks_per_second);
  room_.observer.match_ended(result_of(*match_->pack(), match_->world(), ending, seats_.owners()),
                             log);
  logs_.replace(std::move(log), std::move(chat));
}

void MatchCycle::move_on() {
  rotation_.close_ballot();
  drop();
  if (draining_) {
    seats_.free_all({RefusalReason::draining});
  } else {
    begin();
  }
}

void MatchCycle::decide() { deciding_ = match_ && !is_over(match_->world()); }

void MatchCycle::abort() {
  if (match_ && match_->is_recording()) {
    const Abort abort{.abandoned = seats_.empty()};
    match_->queue({.action = abort});
    lineup_->queue_leaves();
    step();
    // A match may be resumed from the very tick of its verdict.
    report_end(is_over(match_->world()) ? MatchEnding::decided : ending_by(abort));
  }
  drop();
  seats_.begin_match();
}

void MatchCycle::suspend() {
  if (match_ && match_->is_recording()) match_->suspend_log();
  drop();
}

}  // namespace fracas
