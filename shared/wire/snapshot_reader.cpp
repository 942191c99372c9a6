#include "shared/wire/snapshot_reader.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "shared/wire/edits.hpp"

namespace fracas {
namespace {

// More than a server sends within a baseline's life.
constexpr std::size_t max_baselines = 64;
constexpr std::size_t max_spare_baselines = 3;
// How long an entity stays in view on the word of an older snapshot.
constexpr Ticks crowd_memory{90};

Beat read_whole_beat(BitReader& bits) {
  const std::uint64_t low = bits.get(32);
  return beat_from(low | std::uint64_t{bits.get(32)} << 32);
}

}  // namespace

std::optional<Beat> SnapshotReader::beat_if_whole(std::string_view bytes) {
  BitReader bits(bytes);
  if (bits.get_number(1) != 0) return std::nullopt;
  return read_whole_beat(bits);
}

Result<> SnapshotReader::read(PacketNumber number, std::string_view bytes) {
  BitReader bits(bytes);
  static const Baseline nothing;
  const Baseline* base = &nothing;
  if (const std::uint32_t distance = bits.get_number(1); distance != 0) {
    const auto found = std::ranges::find(baselines_, number - distance, &Baseline::number);
    if (found == baselines_.end()) return fail("snapshot {} names an unknown baseline", number);
    base = &*found;
    draft_.beat = beat_from(static_cast<std::uint64_t>(base->beat.number) + bits.get_number(2));
  } else {
    draft_.beat = read_whole_beat(bits);
  }
  draft_.number = incoming_.number = number;
  incoming_.beat = draft_.beat;

  draft_.numbers = base->numbers;
  read_numbers(bits, draft_.numbers);
  if (bits.failed() || !unflatten(draft_.numbers, draft_.beat, lens_.pack(), incoming_.facts)) {
    return fail("snapshot {} has impossible facts", number);
  }
  const std::uint32_t next_notice = read_notices(bits);
  const bool crowded = read_edits(lens_, base->sightings, draft_.beat, bits, draft_.sightings);
  read_rumours(bits);
  if (bits.failed()) return fail("snapshot {} has an impossible entity or outcome", number);

  incoming_.sightings = draft_.sightings;
  if (crowded && newest_.facts.match_number == incoming_.facts.match_number) fill_gaps(*base);
  next_notice_ = next_notice;
  std::swap(newest_, incoming_);
  keep_draft(base->number);
  return {};
}

Notice SnapshotReader::read_notice(BitReader& bits) const {
  const Ticks age{static_cast<std::int32_t>(bits.get_number(1) % never.number)};
  Notice notice{incoming_.beat - age, read_outcome(lens_, bits)};
  notice.outcome.tick = std::max(incoming_.facts.tick - age, Tick{});
  return notice;
}

std::uint32_t SnapshotReader::read_notices(BitReader& bits) {
  incoming_.notices.clear();
  std::uint32_t next = next_notice_;
  if (!bits.get_flag()) return next;
  std::uint32_t number = bits.get_number(10);
  do {
    Notice notice = read_notice(bits);
    if (static_cast<std::int32_t>(number++ - next) < 0) continue;
    incoming_.notices.push_back(std::move(notice));
    next = number;
  } while (bits.get_flag());
  return next;
}

void SnapshotReader::read_rumours(BitReader& bits) {
  incoming_.rumours.clear();
  while (bits.get_flag()) incoming_.rumours.push_back(read_notice(bits));
}

// A crowded snapshot may lack what the one before it brought, as their baselines differ. Only what
// it removes from its own baseline is known to be gone.
void SnapshotReader::fill_gaps(const Baseline& base) {
  // Shared, so that each reader of a swarm writes to memory that the last has left in the cache.
  static thread_local std::vector<Sighting> merged;
  merged.clear();
  auto fresh = draft_.sightings.begin();
  for (const Sighting& known : newest_.sightings) {
    for (; fresh != draft_.sightings.end() && fresh->id < known.id; ++fresh) {
      merged.push_back(*fresh);
    }
    if (fresh != draft_.sightings.end() && fresh->id == known.id) {
      merged.push_back(fresh->since < known.since ? known : *fresh);
      ++fresh;
    } else if (draft_.beat - known.since < crowd_memory && merged.size() < max_sightings &&
               !std::ranges::binary_search(base.sightings, known.id, {}, &Sighting::id)) {
      merged.push_back(known);
    }
  }
  merged.insert(merged.end(), fresh, draft_.sightings.end());
  std::swap(crowd_, merged);
  incoming_.sightings = crowd_;
}

// The server never goes back to a baseline older than one that it has used.
void SnapshotReader::keep_draft(PacketNumber base) {
  auto stale = std::ranges::lower_bound(baselines_, base, {}, &Baseline::number);
  if (stale == baselines_.begin() && baselines_.size() == max_baselines) ++stale;
  // Their memory serves again, as in a crowd each is too large to come cheaply from the system.
  std::move(baselines_.begin(), stale, std::back_inserter(spares_));
  baselines_.erase(baselines_.begin(), stale);
  spares_.resize(std::clamp<std::size_t>(spares_.size(), 1, max_spare_baselines));
  baselines_.push_back(std::exchange(draft_, std::move(spares_.back())));
  spares_.pop_back();
}

}  // namespace fracas
