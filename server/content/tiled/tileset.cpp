#include "server/content/tiled/tileset.hpp"

#include <limits>

#include "shared/base/letter_case.hpp"
#include "shared/pack/limits.hpp"

namespace fracas::tiled {
namespace {

// Far above any image that a pack takes. A tileset is held to that only if a map draws from it.
constexpr std::int32_t longest_side = 1 << 16;
constexpr std::int32_t highest_id = std::numeric_limits<std::int32_t>::max();

Point anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

Tile read_tile(const Node& node) {
  Tile tile{
      .class_name = node.class_name(),
      .ground = ground_named(node.class_name()),
      .image = image_of(node),
      .part = {node.whole("x", 0, longest_side, 0), node.whole("y", 0, longest_side, 0),
               node.whole("width", 0, longest_side, 0), node.whole("height", 0, longest_side, 0)}};
  for (const Node& frame : node.child("animation").value_or(node).children("frame")) {
    tile.animation.push_back(
        {static_cast<std::uint32_t>(frame.whole("tileid", 0, highest_id)),
         static_cast<std::uint32_t>(frame.whole("duration", 0, max_frame_milliseconds))});
  }
  for (const Node& object : node.child("objectgroup").value_or(node).children("object")) {
    Tile::Shape shape{.ground = ground_named(object.class_name()), .line = object.element().line};
    shape.outline.read(object);
    if (shape.outline.bounds().has_extent()) tile.shapes.push_back(shape);
  }
  const Node image = node.child("image").value_or(node);
  tile.size = {node.decimal("width", node.decimal("imagewidth", image.decimal("width", 0))),
               node.decimal("height", node.decimal("imageheight", image.decimal("height", 0)))};
  return tile;
}

}  // namespace

Ground ground_named(std::string_view name) {
  std::string word = lower_case(std::string(name));
  std::erase(word, ' ');  // a stray one can't be seen in Tiled
  if (word == "solid" || word == "collision" || word == "collisions") return Ground::solid;
  if (word == "unhookable") return Ground::unhookable;
  if (word == "platform") return Ground::platform;
  if (word == "spikes") return Ground::spikes;
  return word == "crumble" ? Ground::crumble : Ground::open;
}

std::optional<ImageFile> image_of(const Node& node) {
  const auto image = node.child("image");
  if (!image) return std::nullopt;
  if (image->child("data")) image->report("an image must be a file of its own, not embedded");
  if (image->text("source").empty()) return std::nullopt;
  ImageFile file{.file = image->path("source").string(), .place = image->place()};
  if (const auto clear = image->colour("trans")) file.clear = *clear >> 8U;
  return file;
}

Tileset read_tileset(const Node& node) {
  Tileset tileset{.name = node.text("name"),
                  .place = node.place(),
                  .margin = node.whole("margin", 0, longest_side, 0),
                  .spacing = node.whole("spacing", 0, longest_side, 0),
                  .sheet = image_of(node),
                  .anchor = anchor_of(node.text("objectalignment")),
                  .fills_cell = node.text("tilerendersize") == "grid",
                  .keeps_aspect = node.text("fillmode") == "preserve-aspect-fit"};
  if (tileset.sheet) {
    tileset.tile_width = node.whole("tilewidth", 1, longest_side);
    tileset.tile_height = node.whole("tileheight", 1, longest_side);
  }
  if (const auto offset = node.child("tileoffset")) {
    tileset.offset = {offset->decimal("x", 0), offset->decimal("y", 0)};
  }
  for (const Node& property : node.child("properties").value_or(node).children("property")) {
    if (property.text("name") != "sharp" || property.text("type") != "file" || !tileset.sheet)
      continue;
    tileset.sharp_sheet = {property.path("value").string(), tileset.sheet->clear, property.place()};
  }
  for (const Node& tile : node.children("tile")) {
    tileset.tiles[static_cast<std::uint32_t>(tile.whole("id", 0, highest_id))] = read_tile(tile);
  }
  return tileset;
}

}  // namespace fracas::tiled
