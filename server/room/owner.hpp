// Which person a player is.
#pragma once

#include <cstdint>

#include "shared/base/digest.hpp"
#include "shared/base/ids.hpp"

namespace fracas {

// One window of one user's game. An identity is the digest of that user's public key.
struct SeatKey {
  Digest identity{};
  std::uint32_t window = 0;

  bool operator==(const SeatKey&) const = default;
};

// Whose a player is, for as long as they have a seat or a part in the match.
struct Owner {
  SeatKey key;
  PlayerId player = PlayerId::none;
  bool has_left = false;

  bool operator==(const Owner&) const = default;
};

}  // namespace fracas
