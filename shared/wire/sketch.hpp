// A map in a few hundred bytes, for a client that has yet to fetch its pack.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/pack/terrain.hpp"

namespace fracas {

namespace proto {
class Sketch;
}

inline constexpr int longest_sketch_side = 64;

struct Sketch {
  std::size_t columns = 0;
  std::vector<Ground> cells;  // in whole rows; a crumbling platform is a platform
};

void write_sketch(const Terrain& terrain, proto::Sketch& message);
// Empty if the message makes no sense.
[[nodiscard]] Sketch read_sketch(const proto::Sketch& message);

}  // namespace fracas
