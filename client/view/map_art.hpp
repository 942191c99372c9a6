// How one map looks, unpacked from its message. `proto/map.proto` explains the fields.
#pragma once

#include <cstdint>
#include <vector>

#include "client/view/tiles.hpp"

namespace fracas::view {

struct BackdropArt {
  Piece image;
  Point size;  // in the world
  double parallax = 0;
  double speed = 0;
  bool tiled = false;
};

struct DecorationArt {
  std::uint32_t tile = 0;
  Point centre;
  Point size;
  double radians = 0;
};

struct LayerArt {
  Point offset;
  Point parallax;
  sf::Color tint;
  bool crumbles = false;
  bool in_front = false;
  std::vector<std::uint32_t> cells;
  // How far its tiles reach beyond their cells: to the left and up, and to the right and down.
  Point overhang_before;
  Point overhang_after;
  std::vector<DecorationArt> decorations;
  Piece picture;
  bool repeat_x = false;
  bool repeat_y = false;
};

struct MapArt {
  sf::Color background;
  std::vector<BackdropArt> backdrops;
  std::vector<TileArt> tiles;  // by tile number, so the first is empty
  std::vector<LayerArt> layers;
  bool rows_upward = false;
  bool columns_leftward = false;
  std::int32_t cells_per_tile = 1;
};

[[nodiscard]] MapArt art_of(const Pack& pack, const PackArt& art, MapId map);

}  // namespace fracas::view
