// A value for each connection, in one flat array. Every datagram is looked up in a few of these,
// and a node-based map would cost each of them several cache misses.
#pragma once

#include <cassert>
#include <cstddef>
#include <utility>
#include <vector>

#include "shared/wire/seal.hpp"

namespace fracas {

// The server draws the ids at random, so their low bits serve as the hash and nobody can crowd it.
template <typename Value>
class ConnectionTable {
 public:
  // Null if there is none. It lasts until the next `set` or `erase`.
  const Value* find(ConnectionId id) const {
    const Slot& slot = slots_[place_of(id)];
    return slot.id == ConnectionId::none ? nullptr : &slot.value;
  }
  Value* find(ConnectionId id) { return const_cast<Value*>(std::as_const(*this).find(id)); }

  void set(ConnectionId id, Value value) {
    assert(id != ConnectionId::none);
    if (!find(id) && ++size_ * 2 > slots_.size()) {
      for (Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) put(slot);
    }
    put({id, std::move(value)});
  }

  void erase(ConnectionId id) {
    std::size_t place = place_of(id);
    if (std::exchange(slots_[place], {}).id == ConnectionId::none) return;
    --size_;
    // Those that were pushed past this slot would be cut off by the gap.
    while (slots_[place = wrap(place + 1)].id != ConnectionId::none) {
      put(std::exchange(slots_[place], {}));
    }
  }

  std::vector<ConnectionId> ids() const {
    std::vector<ConnectionId> all;
    for (const Slot& slot : slots_) {
      if (slot.id != ConnectionId::none) all.push_back(slot.id);
    }
    return all;
  }

 private:
  struct Slot {
    ConnectionId id = ConnectionId::none;
    Value value{};
  };

  std::size_t wrap(std::size_t place) const { return place & (slots_.size() - 1); }

  // Its slot, or the free one where it belongs. At least half of them are free.
  std::size_t place_of(ConnectionId id) const {
    std::size_t place = wrap(static_cast<std::size_t>(id));
    while (slots_[place].id != id && slots_[place].id != ConnectionId::none)
      place = wrap(place + 1);
    return place;
  }

  void put(Slot slot) {
    if (slot.id != ConnectionId::none) slots_[place_of(slot.id)] = std::move(slot);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(8);
  std::size_t size_ = 0;
};

}  // namespace fracas
