// A Tiled map as it was saved, with its groups flattened and its tilesets and templates read in.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/content/tiled/tileset.hpp"

namespace fracas::tiled {

// Of all the layers of a map together.
inline constexpr std::int64_t max_layer_cells = 64 << 20;
// Of all the tilesets that a map and its templates bring: the tiles that they describe, and the
// frames of those.
inline constexpr std::size_t max_tileset_entries = 500'000;

// The top four bits of a cell are flags.
constexpr std::uint32_t global_id(std::uint32_t cell) { return cell & 0x0fff'ffffU; }

// By the first global id of each.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

struct TileRef {
  std::shared_ptr<const Tileset> tileset;  // null if there is none for it
  std::uint32_t id = 0;
  std::uint32_t flips = 0;
};

[[nodiscard]] TileRef find_tile(const Tilesets& tilesets, std::uint32_t cell);
// Null if its tileset says nothing of it.
[[nodiscard]] const Tile* details_of(const TileRef& tile);

// A rectangle of cells.
struct Region {
  std::int32_t column = 0;
  std::int32_t row = 0;
  std::int32_t columns = 0;
  std::int32_t rows = 0;

  std::int64_t size() const { return std::int64_t{columns} * rows; }
};

// The smallest that holds both. An empty region adds nothing.
[[nodiscard]] Region joined(Region a, Region b);

struct Chunk {
  Region region;
  std::vector<std::uint32_t> cells;
};

struct Object : Outline {
  int line = 0;
  std::string name;
  std::string class_name;  // its own, else its template's, else its tile's
  std::int32_t team = 0;
  bool visible = true;
  std::optional<TileRef> tile;

  Point anchor() const { return tile && tile->tileset ? tile->tileset->anchor : Point{}; }
};

// What a layer has from itself and from the groups around it.
struct Style {
  Point offset;
  Point parallax{1, 1};
  std::array<double, 4> tint{1, 1, 1, 1};  // red, green, blue and opacity
  bool visible = true;
  Ground ground = Ground::open;  // by the nearest class or name that is a terrain's
};

struct Layer {
  int line = 0;
  std::string name;
  Style style;
  bool has_cells = false;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
  bool drawn_from_top = false;  // its objects, instead of in their order
  std::optional<ImageFile> image;
  bool repeat_x = false;
  bool repeat_y = false;
};

struct Map {
  Place place;
  std::int32_t tile_width = 0;
  std::int32_t tile_height = 0;
  bool infinite = false;
  Region bounds;  // of an infinite map, those of its chunks
  std::string render_order;
  std::uint32_t background = 0;
  Point parallax_origin;
  Tilesets tilesets;
  std::vector<Layer> layers;  // back to front
};

// Calls `visit(column, row, cell)` for the cells of a layer that aren't empty.
void for_each_cell(const Layer& layer, const auto& visit) {
  for (const auto& [region, cells] : layer.chunks) {
    std::size_t next = 0;
    for (std::int32_t row = region.row; row < region.row + region.rows; ++row) {
      for (std::int32_t column = region.column; column < region.column + region.columns; ++column) {
        if (const std::uint32_t cell = cells[next++]; global_id(cell) != 0)
          visit(column, row, cell);
      }
    }
  }
}

// None if it has faults. `from` is where the file was named.
[[nodiscard]] std::optional<Map> read_map(const std::filesystem::path& file, const Place& from,
                                          Sources& sources, FaultList& faults);

}  // namespace fracas::tiled
