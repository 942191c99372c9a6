// Between two ticks of a large room, a player's state drops out of the processor's cache. Asking
// for all of it early overlaps the waits that would otherwise come one after another.
#pragma once

#include <cstddef>
#include <span>

namespace fracas {

template <typename Value>
void prefetch(std::span<const Value> values) {
  constexpr std::size_t cache_line = 64;
  const std::span<const std::byte> bytes = std::as_bytes(values);
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) __builtin_prefetch(&bytes[at]);
  asm volatile("");  // or g++ finds that the function has no effect, and drops the calls to it
}

template <typename Value>
void prefetch(const Value* value) {
  prefetch(std::span<const Value>{value, 1});
}

}  // namespace fracas
