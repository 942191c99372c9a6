#include "client/view/map_art.hpp"

#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"
#include "shared/pack/resolve.hpp"

namespace fracas::view {
namespace {

BackdropArt backdrop_of(const PackArt& art, const proto::Backdrop& backdrop) {
  const Piece image = art.image(backdrop.image());
  return {.image = image,
          .size = image.size() * (1 / ratio_of(backdrop.density())),
          .parallax = ratio_of(backdrop.parallax()),
          .speed = to_pixels({backdrop.speed()}),
          .tiled = backdrop.tiled()};
}

TileArt tile_art_of(const PackArt& art, const proto::Tile& message) {
  const sf::IntRect area(sf::Rect(message.x(), message.y(), message.width(), message.height()));
  TileArt tile{.piece = {art.image(message.image()).image, area},
               .size = {message.drawn_width(), message.drawn_height()},
               .offset = {message.offset_x(), message.offset_y()},
               .crumbles = message.crumbles()};
  double time = 0;
  for (const proto::Tile::Frame& frame : message.animation()) {
    time += frame.milliseconds();
    tile.animation.push_back({frame.tile() & ~tile_flips, time});
  }
  return tile;
}

DecorationArt decoration_art_of(const proto::Layer::Decoration& message) {
  const Point size{message.width(), message.height()};
  const Point arm = Point{message.left(), message.top()} + size * 0.5;
  const double radians = message.degrees() * full_circle / 360;
  const Point across = heading(radians);
  const Point down{-across.y, across.x};
  return {.tile = message.tile(),
          .centre = Point{message.x(), message.y()} + across * arm.x + down * arm.y,
          .size = size,
          .radians = radians};
}

void make_room_for(LayerArt& layer, const TileArt& tile, Point cell) {
  // A diagonal flip swaps the sides.
  const double side = std::max(tile.size.x, tile.size.y);
  Point& before = layer.overhang_before;
  Point& after = layer.overhang_after;
  before = {std::max(before.x, -tile.offset.x), std::max(before.y, side - cell.y - tile.offset.y)};
  after = {std::max(after.x, side - cell.x + tile.offset.x), std::max(after.y, tile.offset.y)};
}

void measure_overhang(LayerArt& layer, const std::vector<TileArt>& tiles, Point cell) {
  std::vector<bool> seen(tiles.size());
  for (const std::uint32_t number : layer.cells) {
    const std::uint32_t index = number & ~tile_flips;
    if (seen[index]) continue;
    seen[index] = true;
    make_room_for(layer, tiles[index], cell);
    for (const TileArt::AnimationFrame& frame : tiles[index].animation) {
      make_room_for(layer, tiles[frame.tile], cell);
    }
  }
}

LayerArt layer_art_of(const PackArt& art, const proto::Layer& message) {
  LayerArt layer{.offset = {message.offset_x(), message.offset_y()},
                 .parallax = {message.parallax_x(), message.parallax_y()},
                 .tint = sf::Color(message.tint()),
                 .crumbles = message.crumbles(),
                 .in_front = message.in_front(),
                 .cells = unpack_cells(message),
                 .picture = art.image(message.picture().image()),
                 .repeat_x = message.picture().repeat_x(),
                 .repeat_y = message.picture().repeat_y()};
  for (const auto& decoration : message.decorations()) {
    layer.decorations.push_back(decoration_art_of(decoration));
  }
  return layer;
}

}  // namespace

MapArt art_of(const Pack& pack, const PackArt& art, MapId map) {
  const proto::Map& message = pack.message->maps(number_of(map));
  const proto::Layout& layout = message.layout();
  MapArt result{.background = sf::Color(layout.background()),
                .tiles = {TileArt{}},
                .rows_upward = layout.rows_upward(),
                .columns_leftward = layout.columns_leftward(),
                .cells_per_tile = static_cast<std::int32_t>(cells_per_tile(layout))};
  for (const auto& backdrop : message.backdrops()) {
    result.backdrops.push_back(backdrop_of(art, backdrop));
  }
  for (const auto& tile : layout.tiles()) result.tiles.push_back(tile_art_of(art, tile));
  for (const auto& layer : layout.layers()) {
    measure_overhang(result.layers.emplace_back(layer_art_of(art, layer)), result.tiles,
                     point_of(pack[map].terrain.cell_size() * result.cells_per_tile));
  }
  return result;
}

}  // namespace fracas::view
