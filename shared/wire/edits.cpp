#include "shared/wire/edits.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <utility>

namespace fracas {
namespace {

constexpr unsigned id_gap_order = 1;

constexpr float priority_of_removal = 1e30F;

std::size_t rank_of(float priority) { return std::bit_cast<std::uint32_t>(priority) >> 21; }

float squared_distance(Frame::Spot from, Frame::Spot to) {
  return (from.x - to.x) * (from.x - to.x) + (from.y - to.y) * (from.y - to.y);
}

// What an entity gathers for each snapshot that it waits: 1 far away, 200 next to the viewer.
float weight_of(float squared_distance, float squared_near) {
  const float nearness = squared_near / (squared_near + squared_distance);
  return 1 + 199 * nearness * nearness;
}

}  // namespace

void Edits::compare(const Frame& frame, std::span<const std::uint32_t> places, EntityId own,
                    std::span<const Held> base) {
  edits_.clear();
  std::uint32_t next = 0;
  const std::span<const Held> versions = frame.versions();
  for (const std::uint32_t place : places) {
    const Held now = versions[place];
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

std::size_t Edits::encode(Edit& edit, Frame& frame, std::span<const Held> base) {
  // Generous guesses at the bits that say which entity is meant.
  constexpr std::size_t id_bits = 16;
  const std::size_t skip_bits =
      2 * static_cast<std::size_t>(std::bit_width(base.size() / 128 | 4)) + 2;
  if (edit.action == Action::remove) return skip_bits;
  if (edit.action == Action::change) {
    if (const std::optional<Code> change = frame.change(edit.place, base[edit.base])) {
      edit.code = *change;
      return change->bits + skip_bits;
    }
    edit.action = Action::replace;
  }
  edit.code = frame.whole(edit.place);
  return edit.code.bits + id_bits + (edit.action == Action::replace ? skip_bits : 0);
}

void Edits::choose(Frame& frame, std::span<const Held> base, Vec focus, std::size_t room_in_bits,
                   Priorities& priorities) {
  // A view that was crowded most likely still is, and then only what is chosen gets encoded.
  crowded_ = !priorities.empty() || !all_fit(frame, base, room_in_bits);
  if (!crowded_) return;
  rank(frame, base, focus, priorities);
  crowded_ = !take_by_rank(frame, base, room_in_bits, priorities);
  if (!crowded_) priorities.clear();
  std::erase_if(edits_, [](const Edit& edit) { return !edit.chosen; });
}

bool Edits::all_fit(Frame& frame, std::span<const Held> base, std::size_t room_in_bits) {
  std::size_t cost = 0;
  return std::ranges::all_of(
      edits_, [&](Edit& edit) { return (cost += encode(edit, frame, base)) <= room_in_bits; });
}

// Leaves one priority for each edit.
void Edits::rank(const Frame& frame, std::span<const Held> base, Vec focus,
                 Priorities& priorities) {
  const auto squared_near = static_cast<float>(squared(frame.lens().pack().view.x / 24) + 1);
  const Frame::Spot centre{static_cast<float>(focus.x.units), static_cast<float>(focus.y.units)};
  first_of_rank_.fill(no_edit);
  next_of_rank_.resize(edits_.size());
  raised_.resize(edits_.size());
  auto waiting = priorities.begin();
  for (std::uint32_t index = 0; Edit & edit : edits_) {
    Priority raised;
    if (edit.action == Action::remove) {
      raised = {base[edit.base].id, priority_of_removal};
    } else {
      const auto& [spot, importance] = frame.presences()[edit.place];
      raised = {frame.versions()[edit.place].id, 0, spot};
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
bool Edits::take_by_rank(Frame& frame, std::span<const Held> base, std::size_t room_in_bits,
                         Priorities& priorities) {
  std::size_t cost = 0;
  for (const std::uint32_t first : first_of_rank_ | std::views::reverse) {
    for (std::uint32_t index = first; index != no_edit; index = next_of_rank_[index]) {
      if (edits_[index].action == Action::change) frame.prefetch_base(base[edits_[index].base]);
    }
    for (std::uint32_t index = first; index != no_edit; index = next_of_rank_[index]) {
      Edit& edit = edits_[index];
      cost += encode(edit, frame, base);
      if (cost > room_in_bits) return false;
      edit.chosen = true;
      priorities[index].gathered = 0;
      if (edit.action != Action::remove)
        priorities[index].shown = frame.presences()[edit.place].spot;
    }
  }
  return true;
}

void Edits::write(const Frame& frame, std::span<const Held> base, std::size_t limit,
                  BitWriter& bits, std::vector<Held>& held) {
  write_changes(frame, base.size(), limit, bits);
  write_additions(frame, base, limit, bits);
  bits.put_flag(crowded_);
  apply(frame, base, held);
}

void Edits::write_changes(const Frame& frame, std::size_t base_size, std::size_t limit,
                          BitWriter& bits) {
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
    if (edit.action == Action::change) bits.copy(frame.codes(), edit.code);
    next = edit.base + 1;
  }
  bits.put_number(static_cast<std::uint32_t>(base_size) - next, 0);
}

void Edits::write_additions(const Frame& frame, std::span<const Held> base, std::size_t limit,
                            BitWriter& bits) {
  // New entities have the highest ids, so the first is told from the baseline's last.
  std::uint32_t previous = base.empty() ? 0 : number_of(base.back().id);
  std::size_t added = 0;
  for (Edit& edit : edits_) {
    if (!edit.chosen || (edit.action != Action::add && edit.action != Action::replace)) continue;
    if (bits.size() + edit.code.bits > limit || base.size() + added >= max_sightings) {
      edit.chosen = edit.action == Action::replace;
      edit.action = edit.chosen ? Action::remove : edit.action;
      crowded_ = true;
      continue;
    }
    const std::uint32_t id = number_of(frame.versions()[edit.place].id);
    bits.put_flag(true);
    if (added++ == 0) {
      bits.put_signed(static_cast<std::int32_t>(id - previous), id_gap_order);
    } else {
      bits.put_number(id - previous - 1, id_gap_order);
    }
    bits.copy(frame.codes(), edit.code);
    previous = id;
  }
  bits.put_flag(false);
}

void Edits::apply(const Frame& frame, std::span<const Held> base, std::vector<Held>& held) const {
  held.clear();
  auto next = base.begin();
  for (const Edit& edit : edits_) {
    if (!edit.chosen) continue;
    const auto edited = base.begin() + edit.base;
    if (next < edited) held.insert(held.end(), next, edited);
    next = edit.action == Action::add ? edited : edited + 1;
    if (edit.action != Action::remove) held.push_back(frame.versions()[edit.place]);
  }
  held.insert(held.end(), next, base.end());
}

bool read_edits(const Lens& lens, std::span<const Sighting> base, Beat beat, BitReader& bits,
                std::vector<Sighting>& sightings) {
  sightings.clear();
  std::uint32_t id = base.empty() ? 0 : number_of(base.back().id);
  while (!bits.failed()) {
    const std::size_t kept = bits.get_number(0);
    if (kept > base.size()) bits.fail();
    if (bits.failed()) return false;
    sightings.insert(sightings.end(), base.begin(),
                     base.begin() + static_cast<std::ptrdiff_t>(kept));
    if (kept == base.size()) break;
    if (bits.get_flag()) sightings.push_back(lens.read(base[kept].id, &base[kept], beat, bits));
    base = base.subspan(kept + 1);
  }

  const std::ptrdiff_t kept = std::ssize(sightings);
  for (bool first = true; bits.get_flag(); first = false) {
    const std::uint32_t previous = id;
    id += first ? static_cast<std::uint32_t>(bits.get_signed(id_gap_order))
                : bits.get_number(id_gap_order) + 1;
    if (id == 0 || (!first && id <= previous) || sightings.size() == max_sightings ||
        std::ranges::binary_search(sightings | std::views::take(kept), EntityId{id}, {},
                                   &Sighting::id)) {
      bits.fail();
      return false;
    }
    sightings.push_back(lens.read(EntityId{id}, nullptr, beat, bits));
  }
  std::ranges::inplace_merge(sightings, sightings.begin() + kept, {}, &Sighting::id);
  return bits.get_flag();
}

}  // namespace fracas
