#include "server/room/replicator.hpp"

#include <algorithm>
#include <cmath>

#include "server/room/interest.hpp"
#include "shared/base/prefetch.hpp"

namespace fracas {
namespace {

// A larger room serves half of its viewers on each room tick, which halves its longest tick.
constexpr std::size_t most_viewers_in_one_tick = 128;
constexpr double least_share = 0.1;
// For the whole room.
constexpr std::size_t download_bytes_per_tick = 1 << 20;

}  // namespace

void Replicator::begin_match(const SharedPack& pack) {
  ++match_number_;
  cache_.emplace(pack);
  const bool is_new_pack = !pack_ || pack_->digest != pack->digest;
  pack_ = pack;
  if (is_new_pack) {
    pack_since_ = room_.clock.room_tick() + Ticks{1};
    manifest_ = std::make_shared<const Manifest>(manifest_of(*pack));
  }
  for (Seat& seat : seats_.all()) {
    seat.reliable.clear();  // their entities' ids mean others now
    if (!seat.channel()) continue;
    seat.channel()->forget_baselines();
    if (is_new_pack) offer_pack(seat.channel()->stream());
  }
}

void Replicator::take_outcomes(const Outcomes& outcomes, const World& world) {
  const RoomTick room_tick = room_.clock.room_tick();
  cache_->spread(outcomes, world, room_tick);
  for (const Outcome& outcome : outcomes) {
    const auto notify = [&](PlayerId player) {
      Seat* seat = player == PlayerId::none ? nullptr : seats_.find(player);
      if (seat) seat->reliable.push(room_tick, outcome);
    };
    if (info_of(outcome.type).audience == Audience::everybody) {
      for (Seat& seat : seats_.all()) seat.reliable.push(room_tick, outcome);
    } else {
      notify(outcome.actor.player);
      if (outcome.target.player != outcome.actor.player) notify(outcome.target.player);
    }
  }
}

// Sheds quickly while the room falls behind, and recovers slowly.
void Replicator::adapt_share(Duration behind) {
  if (behind > Ticks{1} && behind_ > Ticks{1} && behind >= behind_) {
    share_ = std::max(least_share, share_ * 0.9);
  } else if (behind < Ticks{1}) {
    share_ = std::min(1.0, share_ + 0.01);
  }
  behind_ = behind;
}

void Replicator::send_snapshots(const RunningMatch& match, Hold hold, Ticks countdown,
                                Duration behind) {
  adapt_share(behind);
  const std::size_t viewers = seats_.size();
  const bool staggers = viewers > most_viewers_in_one_tick;
  if (!staggers && room_.clock.room_tick().number % packet_interval.count() != 0) return;
  const double turn = static_cast<double>(viewers) / (staggers ? packet_interval.count() : 1);
  auto quota = static_cast<std::size_t>(std::ceil(turn * share_));
  const auto shed = static_cast<std::size_t>(std::ceil(turn)) - quota;

  const World& world = match.world();
  match_state_.tick = world.tick;
  match_state_.match_number = match_number_;
  match_state_.phase = match.phase();
  match_state_.countdown =
      static_cast<std::int32_t>(std::chrono::ceil<std::chrono::seconds>(countdown).count());
  match_state_.hold = hold;
  match_state_.taken_over = match.origin() == RunningMatch::Origin::taken_over;
  match_state_.match = world.match;
  match_state_.match.next_entity = EntityId::none;
  const auto marches =
      std::span(world.marches).first(std::min(world.marches.size(), max_marches_in_view));
  match_state_.marches.assign(marches.begin(), marches.end());
  find_markers(*pack_, world.entities, match_state_.markers);

  // In turn, so that shedding costs everyone the same.
  const auto seat_at = [&](std::size_t place) -> Seat& {
    return seats_.all()[static_cast<std::ptrdiff_t>(place % viewers)];
  };
  for (std::size_t asked = 0; asked < viewers && quota > 0; ++asked) {
    Seat& seat = seat_at(next_viewer_++);
    // A seat is fetched a turn before its baseline, since it says where that lies.
    prefetch(&seat_at(next_viewer_ + 1));
    if (const ClientChannel* next = seat_at(next_viewer_).channel()) next->prefetch_baseline();
    if (!seats_.is_present(seat) || !seat.channel()->is_due_a_snapshot()) continue;
    send_snapshot(world, seat);
    --quota;
  }
  if (quota == 0) room_.counters.snapshots_shed += shed;
}

void Replicator::send_snapshot(const World& world, Seat& seat) {
  const RoomTick room_tick = room_.clock.room_tick();
  if (cache_->room_tick() != room_tick) cache_->capture(world, room_tick);
  ClientChannel& channel = *seat.channel();
  match_state_.messages_sent = channel.stream().messages_sent();
  match_state_.commands_taken = channel.input().commands_taken();
  match_state_.own.reset();
  if (const Player* player = find_player(world, seat.player())) {
    match_state_.own = PlayerState{*player, character_of(world, *player)};
  }
  const Viewpoint viewpoint = viewpoint_of(world, *pack_, seat, match_state_.own, room_tick);
  match_state_.followed = seat.followed;
  gather_crumbles(world, *pack_, viewpoint, match_state_.crumbles);
  if (!pack_->readouts.empty() || !match_state_.readings.empty()) {
    const Player* subject = find_player(world, seat.followed);
    take_readings(*pack_, subject ? subject->character : EntityId::none,
                  std::bind_front(variable_of, std::cref(world)), match_state_.readings);
  }
  channel.send_snapshot(*cache_, viewpoint, match_state_, seat.reliable, scratch_);
}

void Replicator::send_downloads() {
  std::size_t budget = download_bytes_per_tick;
  for (Seat& seat : seats_.all()) {
    if (seat.channel()) seat.channel()->stream().send_chunks(budget);
  }
}

}  // namespace fracas
