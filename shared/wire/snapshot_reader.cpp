#include "shared/wire/snapshot_reader.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "shared/wire/delta_encoder.hpp"

namespace fracas {
namespace {

// More than a server sends within a baseline's life.
constexpr std::size_t max_baselines = 64;
constexpr std::size_t max_spare_baselines = 3;
// How long an entity stays in view on the word of an older snapshot.
constexpr Ticks crowd_memory{90};

RoomTick read_whole_room_tick(BitReader& bits) {
  const std::uint64_t low = bits.get(32);
  return room_tick_from(low | std::uint64_t{bits.get(32)} << 32);
}

}  // namespace

std::optional<RoomTick> SnapshotReader::room_tick_if_whole(std::string_view bytes) {
  BitReader bits(bytes);
  if (bits.get_number(1) != 0) return std::nullopt;
  return read_whole_room_tick(bits);
}

Result<> SnapshotReader::read(PacketNumber number, std::string_view bytes) {
  BitReader bits(bytes);
  static const Baseline nothing;
  const Baseline* base = &nothing;
  if (const std::uint32_t distance = bits.get_number(1); distance != 0) {
    const auto found = std::ranges::find(baselines_, number - distance, &Baseline::number);
    if (found == baselines_.end()) return fail("snapshot {} names an unknown baseline", number);
    base = &*found;
    draft_.room_tick =
        room_tick_from(static_cast<std::uint64_t>(base->room_tick.number) + bits.get_number(2));
  } else {
    draft_.room_tick = read_whole_room_tick(bits);
  }
  draft_.number = incoming_.number = number;
  incoming_.room_tick = draft_.room_tick;

  draft_.numbers = base->numbers;
  read_numbers(bits, draft_.numbers);
  if (bits.failed() ||
      !unflatten(draft_.numbers, draft_.room_tick, *pack_, incoming_.match_state)) {
    return fail("snapshot {} has an impossible match state", number);
  }
  const std::uint32_t next_reliable = read_reliable(bits);
  const bool crowded = read_delta({*pack_, draft_.room_tick, incoming_.match_state.tick},
                                  base->entities, bits, draft_.entities);
  read_unreliable(bits);
  if (bits.failed()) return fail("snapshot {} has an impossible entity or outcome", number);

  incoming_.entities = draft_.entities;
  if (crowded && newest_.match_state.match_number == incoming_.match_state.match_number)
    fill_gaps(*base);
  next_reliable_ = next_reliable;
  std::swap(newest_, incoming_);
  keep_draft(base->number);
  return {};
}

TimedOutcome SnapshotReader::read_timed_outcome(BitReader& bits) const {
  const Ticks age{static_cast<std::int32_t>(bits.get_number(1) % never.number)};
  TimedOutcome timed{incoming_.room_tick - age, read_outcome(*pack_, bits)};
  timed.outcome.tick = std::max(incoming_.match_state.tick - age, Tick{});
  return timed;
}

std::uint32_t SnapshotReader::read_reliable(BitReader& bits) {
  incoming_.reliable.clear();
  std::uint32_t next = next_reliable_;
  if (!bits.get_flag()) return next;
  std::uint32_t number = bits.get_number(10);
  do {
    TimedOutcome timed = read_timed_outcome(bits);
    if (static_cast<std::int32_t>(number++ - next) < 0) continue;
    incoming_.reliable.push_back(std::move(timed));
    next = number;
  } while (bits.get_flag());
  return next;
}

void SnapshotReader::read_unreliable(BitReader& bits) {
  incoming_.unreliable.clear();
  while (bits.get_flag()) incoming_.unreliable.push_back(read_timed_outcome(bits));
}

// A crowded snapshot may lack what the one before it brought, as their baselines differ. Only what
// it removes from its own baseline is known to be gone.
void SnapshotReader::fill_gaps(const Baseline& base) {
  // Shared, so that each reader of a swarm writes to memory that the last has left in the cache.
  static thread_local std::vector<EntityVersion> merged;
  merged.clear();
  auto fresh = draft_.entities.begin();
  for (const EntityVersion& known : newest_.entities) {
    for (; fresh != draft_.entities.end() && fresh->id() < known.id(); ++fresh) {
      merged.push_back(*fresh);
    }
    if (fresh != draft_.entities.end() && fresh->id() == known.id()) {
      merged.push_back(fresh->since < known.since ? known : *fresh);
      ++fresh;
    } else if (draft_.room_tick - known.since < crowd_memory &&
               merged.size() < max_client_entities &&
               !std::ranges::binary_search(base.entities, known.id(), {}, &EntityVersion::id)) {
      merged.push_back(known);
    }
  }
  merged.insert(merged.end(), fresh, draft_.entities.end());
  std::swap(crowd_, merged);
  incoming_.entities = crowd_;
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
