#include "shared/wire/delta_encoder.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace fracas {
namespace {

constexpr unsigned id_gap_order = 1;

constexpr float priority_of_removal = 1e30F;

std::size_t rank_of(float priority) { return std::bit_cast<std::uint32_t>(priority) >> 21; }

float squared_distance(SnapshotCache::Spot from, SnapshotCache::Spot to) {
  return (from.x - to.x) * (from.x - to.x) + (from.y - to.y) * (from.y - to.y);
}

// What an entity gathers for each snapshot that it waits: 1 far away, 200 next to the viewer.
float weight_of(float squared_distance, float squared_near) {
  const float nearness = squared_near / (squared_near + squared_distance);
  return 1 + 199 * nearness * nearness;
}

}  // namespace

void DeltaEncoder::compare(const SnapshotCache& cache, std::span<const std::uint32_t> places,
                           EntityId own, std::span<const VersionId> base) {
  edits_.clear();
  std::uint32_t next = 0;
  const std::span<const VersionId> versions = cache.versions();
  for (const std::uint32_t place : places) {
    const VersionId now = versions[place];
    if (now.id == own) continue;
    for (; next < base.size() && base[next].id < now.id; ++next) {
      edits_.emplace_back(Action::remove, 0, next);
    }
    if (next == base.size() || base[next].id != now.id) {
      edits_.emplace_back(Action::add, place, next);
      continue;
    }
    if (base[next].serial != now.serial) edits_.emplace_back(Action::change, place, next);
    ++next;
  }
  for (; next < base.size(); ++next) edits_.emplace_back(Action::remove, 0, next);
}

std::size_t DeltaEncoder::encode(Edit& edit, SnapshotCache& cache,
                                 std::span<const VersionId> base) {
  // Generous guesses at the bits that say which entity is meant.
  constexpr std::size_t id_bits = 16;
  const std::size_t skip_bits =
      2 * static_cast<std::size_t>(std::bit_width(base.size() / 128 | 4)) + 2;
  if (edit.action == Action::remove) return skip_bits;
  if (edit.action == Action::change) {
    if (const std::optional<Code> change = cache.change(edit.place, base[edit.base])) {
      edit.code = *change;
      return change->bits + skip_bits;
    }
    edit.action = Action::replace;
  }
  edit.code = cache.whole(edit.place);
  return edit.code.bits + id_bits + (edit.action == Action::replace ? skip_bits : 0);
}

void DeltaEncoder::choose(SnapshotCache& cache, std::span<const VersionId> base, Vec focus,
                          std::size_t room_in_bits, Priorities& priorities) {
  // A view that was crowded most likely still is, and then only what is chosen gets encoded.
  crowded_ = !priorities.empty() || !all_fit(cache, base, room_in_bits);
  if (!crowded_) return;
  rank(cache, base, focus, priorities);
  crowded_ = !take_by_rank(cache, base, room_in_bits, priorities);
  if (!crowded_) priorities.clear();
  std::erase_if(edits_, [](const Edit& edit) { return !edit.chosen; });
}

bool DeltaEncoder::all_fit(SnapshotCache& cache, std::span<const VersionId> base,
                           std::size_t room_in_bits) {
  std::size_t cost = 0;
  return std::ranges::all_of(
      edits_, [&](Edit& edit) { return (cost += encode(edit, cache, base)) <= room_in_bits; });
}

// Leaves one priority for each edit.
void DeltaEncoder::rank(const SnapshotCache& cache, std::span<const VersionId> base, Vec focus,
                        Priorities& priorities) {
  const auto squared_near = static_cast<float>(squared(cache.pack().view.x / 24) + 1);
  const SnapshotCache::Spot centre{static_cast<float>(focus.x.units),
                                   static_cast<float>(focus.y.units)};
  first_of_rank_.fill(no_edit);
  next_of_rank_.resize(edits_.size());
  raised_.resize(edits_.size());
  auto waiting = priorities.begin();
  for (std::uint32_t index = 0; Edit & edit : edits_) {
    Priority raised;
    if (edit.action == Action::remove) {
      raised = {base[edit.base].id, priority_of_removal};
    } else {
      const auto& [spot, importance] = cache.presences()[edit.place];
      raised = {cache.versions()[edit.place].id, 0, spot};
      while (waiting != priorities.end() && waiting->id < raised.id) ++waiting;
      if (waiting != priorities.end() && waiting->id == raised.id) raised = *waiting++;
      // One that is shown nearby, and is elsewhere by now, misleads as much as one that has come.
      const float distance =
          std::min(squared_distance(spot, centre), squared_distance(raised.shown, centre));
      raised.gathered += importance * weight_of(distance, squared_near);
    }
    edit.chosen = false;
    raised_[index] = raised;
    next_of_rank_[index] = std::exchange(first_of_rank_[rank_of(raised.gathered)], index);
    ++index;
  }
  std::swap(priorities, raised_);
}

// Gives whether all were taken.
bool DeltaEncoder::take_by_rank(SnapshotCache& cache, std::span<const VersionId> base,
                                std::size_t room_in_bits, Priorities& priorities) {
  std::size_t cost = 0;
  for (const std::uint32_t first : first_of_rank_ | std::views::reverse) {
    for (std::uint32_t index = first; index != no_edit; index = next_of_rank_[index]) {
      if (edits_[index].action == Action::change) cache.prefetch_base(base[edits_[index].base]);
    }
    for (std::uint32_t index = first; index != no_edit; index = next_of_rank_[index]) {
      Edit& edit = edits_[index];
      cost += encode(edit, cache, base);
      if (cost > room_in_bits) return false;
      edit.chosen = true;
      priorities[index].gathered = 0;
      if (edit.action != Action::remove)
        priorities[index].shown = cache.presences()[edit.place].spot;
    }
  }
  return true;
}

void DeltaEncoder::write(const SnapshotCache& cache, std::span<const VersionId> base,
                         std::size_t limit, BitWriter& bits, std::vector<VersionId>& held) {
  write_changes(cache, base.size(), limit, bits);
  write_additions(cache, base, limit, bits);
  bits.put_flag(crowded_);
  apply(cache, base, held);
}

void DeltaEncoder::write_changes(const SnapshotCache& cache, std::size_t base_size,
                                 std::size_t limit, BitWriter& bits) {
  std::uint32_t next = 0;
  for (Edit& edit : edits_) {
    if (!edit.chosen || edit.action == Action::add) continue;
    if (bits.size() + edit.code.bits > limit) {
      edit.chosen = false;
      crowded_ = true;
      continue;
    }
    bits.put_number(edit.base - next, 0);
    bits.put_flag(edit.action == Action::change);
    if (edit.action == Action::change) bits.copy(cache.codes(), edit.code);
    next = edit.base + 1;
  }
  bits.put_number(static_cast<std::uint32_t>(base_size) - next, 0);
}

void DeltaEncoder::write_additions(const SnapshotCache& cache, std::span<const VersionId> base,
                                   std::size_t limit, BitWriter& bits) {
  // New entities have the highest ids, so the first is told from the baseline's last.
  std::uint32_t previous = base.empty() ? 0 : number_of(base.back().id);
  std::size_t added = 0;
  for (Edit& edit : edits_) {
    if (!edit.chosen || (edit.action != Action::add && edit.action != Action::replace)) continue;
    if (bits.size() + edit.code.bits > limit || base.size() + added >= max_client_entities) {
      edit.chosen = edit.action == Action::replace;
      edit.action = edit.chosen ? Action::remove : edit.action;
      crowded_ = true;
      continue;
    }
    const std::uint32_t id = number_of(cache.versions()[edit.place].id);
    bits.put_flag(true);
    if (added++ == 0) {
      bits.put_signed(static_cast<std::int32_t>(id - previous), id_gap_order);
    } else {
      bits.put_number(id - previous - 1, id_gap_order);
    }
    bits.copy(cache.codes(), edit.code);
    previous = id;
  }
  bits.put_flag(false);
}

void DeltaEncoder::apply(const SnapshotCache& cache, std::span<const VersionId> base,
                         std::vector<VersionId>& held) const {
  held.clear();
  auto next = base.begin();
  for (const Edit& edit : edits_) {
    if (!edit.chosen) continue;
    const auto edited = base.begin() + edit.base;
    if (next < edited) held.insert(held.end(), next, edited);
    next = edit.action == Action::add ? edited : edited + 1;
    if (edit.action != Action::remove) held.push_back(cache.versions()[edit.place]);
  }
  held.insert(held.end(), next, base.end());
}

bool read_delta(const EntityCodec& codec, std::span<const EntityVersion> base, BitReader& bits,
                std::vector<EntityVersion>& entities) {
  entities.clear();
  std::uint32_t id = base.empty() ? 0 : number_of(base.back().id());
  while (!bits.failed()) {
    const std::size_t kept = bits.get_number(0);
    if (kept > base.size()) bits.fail();
    if (bits.failed()) return false;
    entities.insert(entities.end(), base.begin(), base.begin() + static_cast<std::ptrdiff_t>(kept));
    if (kept == base.size()) break;
    if (bits.get_flag()) entities.push_back(codec.read(base[kept].id(), &base[kept], bits));
    base = base.subspan(kept + 1);
  }

  const std::ptrdiff_t kept = std::ssize(entities);
  for (bool first = true; bits.get_flag(); first = false) {
    const std::uint32_t previous = id;
    id += first ? static_cast<std::uint32_t>(bits.get_signed(id_gap_order))
                : bits.get_number(id_gap_order) + 1;
    if (id == 0 || (!first && id <= previous) || entities.size() == max_client_entities ||
        std::ranges::binary_search(entities | std::views::take(kept), EntityId{id}, {},
                                   &EntityVersion::id)) {
      bits.fail();
      return false;
    }
    entities.push_back(codec.read(EntityId{id}, nullptr, bits));
  }
  std::ranges::inplace_merge(entities, entities.begin() + kept, {}, &EntityVersion::id);
  return bits.get_flag();
}

}  // namespace fracas
