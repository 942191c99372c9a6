#include "client/view/scenery.hpp"

#include "shared/pack/media.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::view {
namespace {

// Where an image that may repeat lies along one axis: in the world, and in its own texels.
struct Extent {
  double from = 0;
  double to = 0;
  float first_texel = 0;
  float texels = 0;
};

Extent extent_of(double start, double size, double texels, bool repeats, double seen_from,
                 double seen_size) {
  // Half a texel inside, or the far edge of the repeating texture would show at the near one.
  if (!repeats) return {start, start + size, 0.5F, static_cast<float>(texels - 1)};
  const double density = texels / size;
  return {seen_from, seen_from + seen_size,
          static_cast<float>(std::fmod(seen_from - start, size) * density),
          static_cast<float>(seen_size * density)};
}

struct Wallpaper {
  Piece image;
  Point corner;
  Point size;
  bool repeat_x = false;
  bool repeat_y = false;
  sf::Color tint = sf::Color::White;
};

void draw_wallpaper(Painter& painter, const Viewport& viewport, const Wallpaper& paper) {
  if (paper.image.empty()) return;
  const Point texels = paper.image.size();
  const Extent x = extent_of(paper.corner.x, paper.size.x, texels.x, paper.repeat_x,
                             viewport.corner.x, viewport.size.x);
  const Extent y = extent_of(paper.corner.y, paper.size.y, texels.y, paper.repeat_y,
                             viewport.corner.y, viewport.size.y);
  const Spot from = viewport.to_screen(Point{x.from, y.from});
  const sf::FloatRect area{from, viewport.to_screen(Point{x.to, y.to}) - from};
  if (!area.intersects(viewport.stage)) return;
  const Patch patch{&painter.textures().texture_of(paper.image),
                    {x.first_texel, y.first_texel, x.texels, y.texels}};
  painter.canvas().add(patch, corners_of(area), paper.tint);
}

void draw_backdrop(Painter& painter, const Viewport& viewport, const BackdropArt& backdrop,
                   double tick, sf::Color tint) {
  Point corner = viewport.corner * (1 - backdrop.parallax);
  corner.x -= backdrop.speed * tick;
  if (!backdrop.tiled) corner.y = viewport.corner.y + viewport.size.y - backdrop.size.y;
  draw_wallpaper(painter, viewport,
                 {backdrop.image, corner, backdrop.size, true, backdrop.tiled, tint});
}

// How far the view reaches past a map that scrolls, along one axis. It is negative before the map.
double overshoot(double seen_from, double seen_size, Fixed from, Fixed to) {
  if (to_pixels(to - from) <= seen_size) return 0;
  return std::min(0.0, seen_from - to_pixels(from)) +
         std::max(0.0, seen_from + seen_size - to_pixels(to));
}

Point overshoot_of(const FrameContext& frame) {
  const Box field = field_of(frame.pack, frame.scene.match);
  const Viewport& seen = frame.viewport;
  return {overshoot(seen.corner.x, seen.size.x, field.left, field.right),
          overshoot(seen.corner.y, seen.size.y, field.top, field.bottom)};
}

// Shows where the map ends, since its edge is drawn on beyond that.
void shade_the_outside(Painter& painter, const FrameContext& frame) {
  if (length_of(overshoot_of(frame)) == 0) return;
  const sf::FloatRect map = frame.viewport.to_screen(frame.map().terrain.bounds());
  const float reach = std::max(frame.window.x, frame.window.y);
  painter.frame(grown(map, reach), reach, faded(palette::ink, 0.5F));
}

// Draws the layers of one frame.
class LayerPainter {
 public:
  LayerPainter(Painter& painter, const FrameContext& frame, const MapArt& map)
      : painter_(painter), frame_(frame), map_(map), terrain_(frame.map().terrain) {}

  void draw_all(bool in_front) {
    for (const LayerArt& layer : map_.layers) {
      if (layer.in_front == in_front) draw(layer);
    }
  }

 private:
  void draw(const LayerArt& layer) {
    const Point centre = frame_.viewport.centre();
    const Point parallax{centre.x * (1 - layer.parallax.x), centre.y * (1 - layer.parallax.y)};
    viewport_ = frame_.viewport;
    viewport_.corner = viewport_.corner - layer.offset - parallax;

    if (!layer.cells.empty()) draw_cells(layer);
    for (const DecorationArt& decoration : layer.decorations) draw_decoration(layer, decoration);
    draw_wallpaper(
        painter_, viewport_,
        {layer.picture, {}, layer.picture.size(), layer.repeat_x, layer.repeat_y, layer.tint});
  }

  const TileArt& tile_shown_for(std::uint32_t number) const {
    const std::uint32_t index = number & ~tile_flips;
    return map_.tiles[animated(map_.tiles[index], index, frame_.scene.tick)];
  }

  // The terrain's cells may be smaller than the tiles.
  CellRange tiles_of(CellRange cells) const {
    const auto tile = [&](std::int32_t cell) {
      return floor_divide(Fixed{cell}, Fixed{map_.cells_per_tile});
    };
    return {{tile(cells.first.column), tile(cells.first.row)},
            {tile(cells.last.column), tile(cells.last.row)}};
  }

  // With the tiles past the map's edge that are in view. They repeat the edge.
  CellRange extended(CellRange tiles, const LayerArt& layer) const {
    const bool is_empty =
        tiles.last.column < tiles.first.column || tiles.last.row < tiles.first.row;
    if (is_empty || layer.parallax.x != 1 || layer.parallax.y != 1) return tiles;
    const Point past = overshoot_of(frame_);
    const Point tile = point_of(terrain_.cell_size() * map_.cells_per_tile);
    const auto count = [](double length, double each) {
      return static_cast<std::int32_t>(std::ceil(std::max(length, 0.0) / each));
    };
    return {{tiles.first.column - count(-past.x, tile.x), tiles.first.row - count(-past.y, tile.y)},
            {tiles.last.column + count(past.x, tile.x), tiles.last.row + count(past.y, tile.y)}};
  }

  void draw_cells(const LayerArt& layer) {
    const Vec from = vec_of(viewport_.corner - layer.overhang_after);
    const Vec to = vec_of(viewport_.corner + viewport_.size + layer.overhang_before);
    const auto [first, last] =
        extended(tiles_of(terrain_.cells_under({from.x, from.y, to.x, to.y})), layer);
    const CellRange all = tiles_of(terrain_.cells());
    const std::int64_t stride = all.last.column - all.first.column + 1;
    for (int down = 0; down <= last.row - first.row && cells_left_ > 0; ++down) {
      const int row = map_.rows_upward ? last.row - down : first.row + down;
      for (int across = 0; across <= last.column - first.column; ++across, --cells_left_) {
        const int column = map_.columns_leftward ? last.column - across : first.column + across;
        const Cell source{std::clamp(column, all.first.column, all.last.column),
                          std::clamp(row, all.first.row, all.last.row)};
        const auto place = (source.row - all.first.row) * stride + source.column - all.first.column;
        const std::uint32_t number = layer.cells[static_cast<std::size_t>(place)];
        if (number != 0) draw_cell(layer, {column, row}, number);
      }
    }
  }

  void draw_cell(const LayerArt& layer, Cell cell, std::uint32_t number) {
    const TileArt& tile = tile_shown_for(number);
    const Point cell_size = point_of(terrain_.cell_size() * map_.cells_per_tile);
    const Point size =
        (number & flipped_diagonally) != 0 ? Point{tile.size.y, tile.size.x} : tile.size;
    Point from =
        Point{cell.column * cell_size.x, (cell.row + 1) * cell_size.y - size.y} + tile.offset;
    Point to = from + size;
    sf::Color tint = layer.tint;
    if (layer.crumbles || map_.tiles[number & ~tile_flips].crumbles) {
      const CrumblePose pose = crumble_pose_at(cell);
      const Point shift{pose.shift.x * cell_size.x, pose.shift.y * cell_size.y};
      const Point inset = size * ((1 - pose.scale) / 2);
      from = from + shift + inset;
      to = to + shift - inset;
      tint = faded(tint, pose.opacity);
    }
    // Neighbours work out their shared corners from the same entities, so no crack opens.
    const Spot a = viewport_.to_screen(from);
    const Spot b = viewport_.to_screen(to);
    painter_.piece(tile.piece, flipped({a, {b.x, a.y}, b, {a.x, b.y}}, number), tint);
  }

  // A tile goes with the first of its cells that crumbles.
  CrumblePose crumble_pose_at(Cell tile) const {
    const auto& crumbles = frame_.scene.crumbles;
    const Cell first{tile.column * map_.cells_per_tile, tile.row * map_.cells_per_tile};
    for (auto found = std::ranges::lower_bound(crumbles, first, {}, &Crumble::cell);
         found != crumbles.end() && found->cell.column < first.column + map_.cells_per_tile;
         ++found) {
      if (tiles_of({found->cell}).first == tile)
        return pose_of(*found, frame_.pack.rules, frame_.scene.tick);
    }
    return {};
  }

  void draw_decoration(const LayerArt& layer, const DecorationArt& decoration) {
    const double reach = (std::abs(decoration.size.x) + std::abs(decoration.size.y)) / 2;
    if (!viewport_.shows(decoration.centre, reach)) return;
    const Corners corners =
        corners_around(viewport_.to_screen(decoration.centre),
                       spot_of(decoration.size * viewport_.scale), decoration.radians);
    painter_.piece(tile_shown_for(decoration.tile).piece, flipped(corners, decoration.tile),
                   layer.tint);
  }

  Painter& painter_;
  const FrameContext& frame_;
  const MapArt& map_;
  const Terrain& terrain_;
  Viewport viewport_;  // of the layer being drawn
  std::int64_t cells_left_ = max_cells_per_frame;
};

}  // namespace

void draw_scenery(Painter& painter, const FrameContext& frame, const MapArt& map) {
  const sf::Color dusk{0x3b, 0x4a, 0x7a};
  const sf::Color opaque{map.background.r, map.background.g, map.background.b};
  painter.fill(frame.viewport.stage,
               mixed(dusk, opaque, static_cast<float>(map.background.a) / 255));
  for (const BackdropArt& backdrop : map.backdrops) {
    draw_backdrop(painter, frame.viewport, backdrop, frame.scene.tick, sf::Color::White);
  }
  LayerPainter{painter, frame, map}.draw_all(/*in_front=*/false);
  shade_the_outside(painter, frame);
}

void draw_foreground(Painter& painter, const FrameContext& frame, const MapArt& map) {
  LayerPainter{painter, frame, map}.draw_all(/*in_front=*/true);
}

void draw_letterbox(Painter& painter, const FrameContext& frame, const MapArt& map) {
  const sf::FloatRect& stage = frame.viewport.stage;
  const float reach = std::max(frame.window.x, frame.window.y);
  painter.frame(grown(stage, reach), reach, palette::ink);
  if (stage.left > 0 && !map.backdrops.empty() && map.backdrops.front().tiled) {
    for (const float left : {0.F, stage.left + stage.width}) {
      Viewport side = frame.viewport;
      side.stage = {left, stage.top, stage.left, stage.height};
      side.size.x = stage.left / side.scale;
      draw_backdrop(painter, side, map.backdrops.front(), frame.scene.tick,
                    faded(sf::Color::White, 0.22F));
    }
  }
  const float edge = std::round(3 * frame.unit);
  painter.frame(grown(stage, edge), edge, mixed(palette::ink, palette::muted, 0.25F));
}

void draw_ceiling(Painter& painter, const FrameContext& frame) {
  if (!frame.pack.scroll || frame.pack.scroll->ceiling_damage == 0) return;
  constexpr int spikes = 20;
  const sf::FloatRect& stage = frame.viewport.stage;
  const float width = stage.width / spikes;
  for (int i = 0; i < spikes; ++i) {
    const Spot centre{stage.left + (static_cast<float>(i) + 0.5F) * width, stage.top + width / 4};
    painter.symbol(Symbol::pointer, corners_around(centre, {width * 1.15F, width * 1.6F}),
                   {0xdd, 0xe3, 0xf0});
  }
}

}  // namespace fracas::view
