#include "shared/wire/snapshot_writer.hpp"

#include <algorithm>
#include <cassert>

#include "shared/base/prefetch.hpp"

namespace fracas {
namespace {

constexpr std::size_t snapshot_bits = max_snapshot_bytes * 8;
// Each part has its share, so that none starves the next. The facts come first and always fit.
constexpr std::size_t notice_bits = snapshot_bits / 4;
constexpr std::size_t rumour_bits = snapshot_bits / 10;
constexpr std::size_t closing_bits = 128;  // for the ends of all the lists
constexpr std::size_t spare_records = 2;

// Gives the number after the last that was written.
std::uint32_t write_notices(const NoticeQueue& notices, const Frame& frame, BitWriter& bits) {
  const std::size_t start = bits.size();
  std::uint32_t number = notices.first_number();
  for (const Notice& notice : notices.waiting()) {
    const std::size_t before = bits.size();
    if (before - start >= notice_bits) break;
    bits.put_flag(true);
    if (number == notices.first_number()) bits.put_number(number, 10);
    bits.put_number(static_cast<std::uint32_t>((frame.beat() - notice.beat).count()), 1);
    write_outcome(notice.outcome, frame.lens(), bits);
    if (bits.size() > snapshot_bits - rumour_bits - closing_bits) {
      bits.truncate(before);
      break;
    }
    ++number;
  }
  bits.put_flag(false);
  return number;
}

}  // namespace

void SnapshotWriter::write(PacketNumber number, Frame& frame, const Viewpoint& viewpoint,
                           const Facts& facts, const NoticeQueue& notices, SnapshotScratch& scratch,
                           std::string& bytes) {
  const Beat beat = frame.beat();
  // The connection before this one may have brought the earlier rumours.
  if (last_beat_ == Beat{}) last_beat_ = beat - Ticks{1};
  while (count_ > 0 && beat - sent_[0].beat > baseline_life) drop_oldest(1);
  if (count_ == sent_.size()) sent_.emplace_back();
  static const Sent nothing;
  const Sent& base = has_baseline_ ? sent_[0] : nothing;
  Sent& sent = sent_[count_++];
  sent.number = number;
  sent.beat = beat;

  BitWriter& bits = scratch.bits;
  bits.truncate(0);
  bits.put_number(has_baseline_ ? static_cast<std::uint32_t>(number - base.number) : 0, 1);
  if (has_baseline_) {
    bits.put_number(static_cast<std::uint32_t>((beat - base.beat).count()), 2);
  } else {
    bits.put(static_cast<std::uint64_t>(beat.number), 64);
  }
  flatten(facts, beat, sent.numbers);
  const std::size_t facts_start = bits.size();
  write_numbers(sent.numbers, base.numbers, bits);
  if (bits.size() > snapshot_bits * 3 / 4) {
    // Only freak values come to this. Without its crumbles any list fits.
    Facts fewer = facts;
    fewer.crumbles.clear();
    flatten(fewer, beat, sent.numbers);
    bits.truncate(facts_start);
    write_numbers(sent.numbers, base.numbers, bits);
  }
  sent.notices_end = write_notices(notices, frame, bits);

  frame.find(viewpoint.area, scratch.places);
  const EntityId own = facts.own ? facts.own->character.id : EntityId::none;
  const std::size_t limit = snapshot_bits - rumour_bits - closing_bits;
  scratch.edits.compare(frame, scratch.places, own, base.held);
  scratch.edits.choose(frame, base.held, viewpoint.focus, limit - std::min(limit, bits.size()),
                       priorities_);
  scratch.edits.write(frame, base.held, limit, bits, sent.held);

  write_rumours(frame, viewpoint, bits);
  bits.put_flag(false);
  last_beat_ = beat;
  assert(bits.size() <= snapshot_bits);
  bits.to_bytes(bytes);
}

void SnapshotWriter::write_rumours(const Frame& frame, const Viewpoint& viewpoint,
                                   BitWriter& bits) const {
  constexpr std::size_t overhead = 10;  // two flags and an age
  for (Beat beat = std::max(last_beat_, frame.beat() - Frame::rumour_life) + Ticks{1};
       beat <= frame.beat(); beat = beat + Ticks{1}) {
    const Frame::Rumours* rumours = frame.rumours_of(beat);
    if (!rumours) continue;
    for (const Rumour& rumour : rumours->list) {
      if (overlap_bit(rumour.area, viewpoint.area) == 0 || rumour.actor == viewpoint.player ||
          rumour.target == viewpoint.player) {
        continue;
      }
      if (bits.size() + rumour.code.bits + overhead > snapshot_bits) return;
      bits.put_flag(true);
      bits.put_number(static_cast<std::uint32_t>((frame.beat() - beat).count()), 1);
      bits.copy(rumours->codes, rumour.code);
    }
  }
}

std::optional<Beat> SnapshotWriter::acknowledge(PacketNumber number, NoticeQueue& notices) {
  for (std::size_t i = has_baseline_ ? 1 : 0; i < count_; ++i) {
    if (sent_[i].number != number) continue;
    drop_oldest(i);
    has_baseline_ = true;
    notices.forget_before(sent_[0].notices_end);
    return sent_[0].beat;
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
