// Where a tile is drawn: its flips, its animation and its crumbling. It needs no display.
#pragma once

#include <cstdint>
#include <vector>

#include "client/view/canvas.hpp"
#include "client/view/pack_art.hpp"

namespace fracas::view {

// `proto/map.proto` explains the fields.
struct TileArt {
  struct AnimationFrame {
    std::uint32_t tile = 0;
    double ends_at = 0;  // in milliseconds from the start of the loop
  };

  Piece piece;
  Point size;
  Point offset;
  std::vector<AnimationFrame> animation;
  bool crumbles = false;
};

// The number of the tile that shows in place of tile `number` at that tick.
[[nodiscard]] std::uint32_t animated(const TileArt& tile, std::uint32_t number, double tick);

// Reorders an upright quad's corners so that its image shows with the flips of a tile number.
[[nodiscard]] Corners flipped(Corners corners, std::uint32_t number);

// How a crumbling cell's tile differs from a firm one.
struct CrumblePose {
  Point shift;  // in cells
  float scale = 1;
  float opacity = 1;
};

// It shakes, drops away, leaves a faint trace where it will return, and swells back.
[[nodiscard]] CrumblePose pose_of(const Crumble& crumble, const Rules& rules, double tick);

}  // namespace fracas::view
