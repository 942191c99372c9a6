#include "shared/wire/snapshot_writer.hpp"

#include <algorithm>
#include <cassert>

#include "shared/base/prefetch.hpp"

namespace fracas {
namespace {

constexpr std::size_t snapshot_bits = max_snapshot_bytes * 8;
// Each part has its share, so that none starves the next. The match state come first and always
// fit.
constexpr std::size_t reliable_share(std::size_t bits) { return bits / 4; }
constexpr std::size_t unreliable_share(std::size_t bits) { return bits / 10; }
constexpr std::size_t closing_bits = 128;  // for the ends of all the lists
constexpr std::size_t end_of_entities(std::size_t bits) {
  return bits - std::min(bits, unreliable_share(bits) + closing_bits);
}
constexpr std::size_t spare_records = 2;

// Gives the number after the last that was written.
std::uint32_t write_reliable(const ReliableOutcomes& reliable, const SnapshotCache& cache,
                             std::size_t reliable_bits, BitWriter& bits) {
  const std::size_t start = bits.size();
  std::uint32_t number = reliable.first_number();
  for (const TimedOutcome& timed : reliable.waiting()) {
    const std::size_t before = bits.size();
    if (before - start >= reliable_bits) break;
    bits.put_flag(true);
    if (number == reliable.first_number()) bits.put_number(number, 10);
    bits.put_number(static_cast<std::uint32_t>((cache.room_tick() - timed.room_tick).count()), 1);
    write_outcome(timed.outcome, cache.pack(), bits);
    if (bits.size() > end_of_entities(snapshot_bits)) {
      bits.truncate(before);
      break;
    }
    ++number;
  }
  bits.put_flag(false);
  return number;
}

}  // namespace

void SnapshotWriter::write(PacketNumber number, SnapshotCache& cache, const Viewpoint& viewpoint,
                           const MatchState& match_state, const ReliableOutcomes& reliable,
                           SnapshotScratch& scratch, std::string& bytes, std::size_t wanted_bytes) {
  const RoomTick room_tick = cache.room_tick();
  const std::size_t wanted_bits = 8 * std::min(wanted_bytes, max_snapshot_bytes);
  // The connection before this one may have brought the earlier unreliable outcomes.
  if (last_room_tick_ == RoomTick{}) last_room_tick_ = room_tick - Ticks{1};
  while (count_ > 0 && room_tick - sent_[0].room_tick > baseline_life) drop_oldest(1);
  if (count_ == sent_.size()) sent_.emplace_back();
  static const Sent nothing;
  const Sent& base = has_baseline_ ? sent_[0] : nothing;
  Sent& sent = sent_[count_++];
  sent.number = number;
  sent.room_tick = room_tick;

  BitWriter& bits = scratch.bits;
  bits.truncate(0);
  bits.put_number(has_baseline_ ? static_cast<std::uint32_t>(number - base.number) : 0, 1);
  if (has_baseline_) {
    bits.put_number(static_cast<std::uint32_t>((room_tick - base.room_tick).count()), 2);
  } else {
    bits.put(static_cast<std::uint64_t>(room_tick.number), 64);
  }
  flatten(match_state, room_tick, sent.numbers);
  const std::size_t match_state_start = bits.size();
  write_numbers(sent.numbers, base.numbers, bits);
  if (bits.size() > snapshot_bits * 3 / 4) {
    // Only freak values come to this. Without these lists any match state fits.
    MatchState fewer = match_state;
    fewer.crumbles.clear();
    fewer.readings.clear();
    fewer.markers.clear();
    flatten(fewer, room_tick, sent.numbers);
    bits.truncate(match_state_start);
    write_numbers(sent.numbers, base.numbers, bits);
  }
  sent.reliable_end = write_reliable(reliable, cache, reliable_share(wanted_bits), bits);

  cache.find(viewpoint.area, scratch.places);
  const EntityId own = match_state.own ? match_state.own->character.id : EntityId::none;
  const std::size_t limit = end_of_entities(wanted_bits);
  scratch.edits.compare(cache, scratch.places, own, base.held);
  scratch.edits.choose(cache, base.held, viewpoint.focus, limit - std::min(limit, bits.size()),
                       priorities_);
  scratch.edits.write(cache, base.held, limit, bits, sent.held);

  write_unreliable(cache, viewpoint, wanted_bits, bits);
  bits.put_flag(false);
  last_room_tick_ = room_tick;
  assert(bits.size() <= snapshot_bits);
  bits.to_bytes(bytes);
}

void SnapshotWriter::write_unreliable(const SnapshotCache& cache, const Viewpoint& viewpoint,
                                      std::size_t limit, BitWriter& bits) const {
  constexpr std::size_t overhead = 10;  // two flags and an age
  for (RoomTick room_tick =
           std::max(last_room_tick_, cache.room_tick() - SnapshotCache::unreliable_life) + Ticks{1};
       room_tick <= cache.room_tick(); room_tick = room_tick + Ticks{1}) {
    const SnapshotCache::UnreliableOutcomes* unreliable = cache.unreliable_of(room_tick);
    if (!unreliable) continue;
    for (const UnreliableOutcome& outcome : unreliable->list) {
      if (overlap_bit(outcome.area, viewpoint.area) == 0 || outcome.actor == viewpoint.player ||
          outcome.target == viewpoint.player) {
        continue;
      }
      if (bits.size() + outcome.code.bits + overhead > limit) return;
      bits.put_flag(true);
      bits.put_number(static_cast<std::uint32_t>((cache.room_tick() - room_tick).count()), 1);
      bits.copy(unreliable->codes, outcome.code);
    }
  }
}

std::optional<RoomTick> SnapshotWriter::acknowledge(PacketNumber number,
                                                    ReliableOutcomes& reliable) {
  for (std::size_t i = has_baseline_ ? 1 : 0; i < count_; ++i) {
    if (sent_[i].number != number) continue;
    drop_oldest(i);
    has_baseline_ = true;
    reliable.forget_before(sent_[0].reliable_end);
    return sent_[0].room_tick;
  }
  return std::nullopt;
}

void SnapshotWriter::prefetch_baseline() const {
  // The record that will be written over, too.
  for (const std::size_t index : {std::size_t{0}, count_}) {
    if (index >= sent_.size()) continue;
    prefetch(std::span{sent_[index].numbers});
    prefetch(std::span{sent_[index].held});
  }
}

void SnapshotWriter::forget() {
  drop_oldest(count_);
  priorities_.clear();
}

void SnapshotWriter::drop_oldest(std::size_t count) {
  std::rotate(sent_.begin(), sent_.begin() + static_cast<std::ptrdiff_t>(count),
              sent_.begin() + static_cast<std::ptrdiff_t>(count_));
  count_ -= count;
  has_baseline_ = false;
  if (sent_.size() > count_ + spare_records) sent_.resize(count_ + spare_records);
}

}  // namespace fracas
