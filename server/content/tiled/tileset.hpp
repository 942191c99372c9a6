// A Tiled tileset: one sheet cut by a grid, or a collection of images.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/content/tiled/node.hpp"
#include "server/content/tiled/outline.hpp"
#include "shared/pack/terrain.hpp"

namespace fracas::tiled {

struct ImageFile {
  std::string file;                    // a `path` would take 50 bytes for each of its parts
  std::optional<std::uint32_t> clear;  // the colour that stands for transparent, 0xRRGGBB
  Place place;
};

struct Part {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;  // in a collection, 0 is the image's own
  std::int32_t height = 0;
};

struct Tile {
  struct Frame {
    std::uint32_t id = 0;
    std::uint32_t milliseconds = 0;
  };
  // From Tiled's collision editor.
  struct Shape {
    Outline outline;
    Ground ground = Ground::open;  // by its own class
    int line = 0;
  };
  std::string class_name;
  Ground ground = Ground::open;
  std::optional<ImageFile> image;  // in a collection
  Part part;
  std::vector<Frame> animation;
  std::vector<Shape> shapes;
  Point size;  // in a collection, if the file says
};

struct Tileset {
  std::string name;
  Place place;
  std::int32_t tile_width = 0;
  std::int32_t tile_height = 0;
  std::int32_t margin = 0;
  std::int32_t spacing = 0;
  std::optional<ImageFile> sheet;
  // From the file property `sharp`: the sheet again, at a whole multiple of its size.
  std::optional<ImageFile> sharp_sheet;
  Point offset;
  // The point of a tile object that its position gives, as fractions of its size.
  Point anchor{0, 1};
  bool fills_cell = false;
  bool keeps_aspect = false;
  std::map<std::uint32_t, Tile> tiles;  // of a sheet, only those that have something to say
};

// What a layer's name or a class stands for; open for scenery.
[[nodiscard]] Ground ground_named(std::string_view name);

// None if the node has no image.
[[nodiscard]] std::optional<ImageFile> image_of(const Node& node);

[[nodiscard]] Tileset read_tileset(const Node& node);

}  // namespace fracas::tiled
