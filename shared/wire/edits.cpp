#include "shared/wire/edits.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace fracas {
namespace {

constexpr unsigned id_gap_order = 1;

// Ranks by a float's exponent and the top two bits of its mantissa, which spares a sort.
constexpr std::size_t rank_count = 1024;
std::size_t rank_of(float value) { return std::bit_cast<std::uint32_t>(value) >> 21; }

// What an entity gathers for each snapshot that it waits: 1 far away, 200 next to the viewer.
float weight_of(const Frame& frame, std::uint32_t place, Vec focus) {
  const Pack& pack = frame.lens().pack();
  const auto near = static_cast<float>(squared(pack.view.x / 16));
  const auto distance = static_cast<float>(squared(frame.position_of(place) - focus));
  const float nearness = near / (near + distance);
  const float weight = 1 + 199 * nearness * nearness;
  return pack[frame.sightings()[place].kind].role == Role::projectile ? weight / 2 : weight;
}

}  // namespace

// With a generous guess at the bits that say which entity is meant.
std::size_t Edits::cost_of(const Edit& edit) {
  return edit.code.bits + (edit.action == Action::add || edit.action == Action::replace ? 16 : 8);
}

void Edits::compare(Frame& frame, std::span<const std::uint32_t> places, EntityId own,
                    std::span<const Held> base) {
  edits_.clear();
  cost_ = 0;
  std::uint32_t next = 0;
  const auto note = [&](Action action, std::uint32_t place, Code code) {
    cost_ += cost_of(edits_.emplace_back(Edit{action, true, place, next, code}));
  };
  const std::span<const Held> versions = frame.versions();
  for (const std::uint32_t place : places) {
    const Held now = versions[place];
    if (now.id == own) continue;
    for (; next < base.size() && base[next].id < now.id; ++next) note(Action::remove, 0, {});
    if (next == base.size() || base[next].id != now.id) {
      note(Action::add, place, frame.whole(place));
      continue;
    }
    if (base[next].since != now.since) {
      const std::optional<Code> change = frame.change(place, base[next]);
      note(change ? Action::change : Action::replace, place, change ? *change : frame.whole(place));
    }
    ++next;
  }
  for (; next < base.size(); ++next) note(Action::remove, 0, {});
}

void Edits::gather_priorities(const Frame& frame, Vec focus, const Priorities& priorities) {
  auto waiting = priorities.begin();
  for (Edit& edit : edits_) {
    if (edit.action == Action::remove) {
      edit.priority = 1e30F;
      continue;
    }
    const EntityId id = frame.versions()[edit.place].id;
    while (waiting != priorities.end() && waiting->id < id) ++waiting;
    edit.priority = weight_of(frame, edit.place, focus) +
                    (waiting != priorities.end() && waiting->id == id ? waiting->gathered : 0);
  }
}

void Edits::choose(const Frame& frame, Vec focus, std::size_t room_in_bits,
                   Priorities& priorities) {
  crowded_ = cost_ > room_in_bits;
  if (!crowded_) {
    priorities.clear();
    return;
  }
  gather_priorities(frame, focus, priorities);
  const auto rank = [](const Edit& edit) {
    return rank_of(edit.priority / static_cast<float>(cost_of(edit)));
  };
  std::array<std::size_t, rank_count> cost_by_rank{};
  for (const Edit& edit : edits_) cost_by_rank[rank(edit)] += cost_of(edit);
  // All above this rank fit, and some of its own.
  std::size_t last_rank = rank_count - 1;
  for (; cost_by_rank[last_rank] <= room_in_bits; --last_rank) {
    room_in_bits -= cost_by_rank[last_rank];
  }

  priorities.clear();
  for (Edit& edit : edits_) {
    edit.chosen = rank(edit) > last_rank;
    if (rank(edit) == last_rank && cost_of(edit) <= room_in_bits) {
      edit.chosen = true;
      room_in_bits -= cost_of(edit);
    }
    if (!edit.chosen && edit.action != Action::remove) {
      priorities.push_back({frame.versions()[edit.place].id, edit.priority});
    }
  }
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
  held.resize(base.size() + edits_.size());
  std::size_t count = 0;
  std::size_t next = 0;
  for (const Edit& edit : edits_) {
    if (!edit.chosen) continue;
    while (next < edit.base) held[count++] = base[next++];
    if (edit.action != Action::add) ++next;
    if (edit.action != Action::remove) held[count++] = frame.versions()[edit.place];
  }
  while (next < base.size()) held[count++] = base[next++];
  held.resize(count);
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

  for (bool first = true; bits.get_flag(); first = false) {
    id += first ? static_cast<std::uint32_t>(bits.get_signed(id_gap_order))
                : bits.get_number(id_gap_order) + 1;
    const auto place = std::ranges::lower_bound(sightings, EntityId{id}, {}, &Sighting::id);
    if (id == 0 || sightings.size() == max_sightings ||
        (place != sightings.end() && place->id == EntityId{id})) {
      bits.fail();
    }
    sightings.insert(place, lens.read(EntityId{id}, nullptr, beat, bits));
  }
  return bits.get_flag();
}

}  // namespace fracas
