#include "server/content/tiled/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "shared/pack/limits.hpp"
#include "shared/pack/media.hpp"

namespace fracas::tiled {
namespace {

// Bots plan over the cells, so finer ones would cost more than they show.
constexpr std::int32_t finest_cell_side = 8;
// Shapes that are drawn by hand miss their line by about this many pixels.
constexpr double slack = 1;
// Shapes may overlap at will, so this bounds the work.
constexpr std::int64_t most_cells_painted = 2 * max_layer_cells;

using Paint = std::function<void(Bounds, Ground)>;

bool is_backdrop(const Layer& layer) {
  return layer.style.parallax.x != 1 || layer.style.parallax.y != 1;
}

Ground first_of(std::initializer_list<Ground> grounds) {
  const auto* found =
      std::ranges::find_if(grounds, [](Ground ground) { return ground != Ground::open; });
  return found == grounds.end() ? Ground::open : *found;
}

// From the bottom left of its cell. Tiled flips diagonally first.
Bounds within_tile(Bounds shape, Point size, std::uint32_t flips) {
  auto& [min, max] = shape;
  if ((flips & flipped_diagonally) != 0) {
    for (Point* point : {&min, &max, &size}) std::swap(point->x, point->y);
  }
  if ((flips & flipped_sideways) != 0) min.x = size.x - std::exchange(max.x, size.x - min.x);
  if ((flips & flipped_upside_down) != 0) min.y = size.y - std::exchange(max.y, size.y - min.y);
  return shape + Point{0, -size.y};
}

// Finds each piece of terrain, back to front. Hidden layers count too.
class TerrainSurvey {
 public:
  TerrainSurvey(const Map& map, const GroundOfObject& ground_of, Draft& draft)
      : map_(map),
        ground_of_(ground_of),
        draft_(draft),
        tile_{1.0 * map.tile_width, 1.0 * map.tile_height} {}

  void run(const Paint& paint) {
    for (const Layer& layer : map_.layers) {
      if (!is_backdrop(layer) || layer.style.ground != Ground::open) survey_cells(layer, paint);
      for (const Object& object : layer.objects) {
        const Ground ground = ground_of_(object, layer);
        const Bounds bounds = object.bounds(object.anchor()) + layer.style.offset;
        if (ground == Ground::open || !bounds.has_extent()) continue;
        note_if_rounded(object, {map_.place.file, object.line});
        paint(bounds, ground);
      }
    }
  }

 private:
  // A shape's class beats its tile's, which beats its layer's.
  void survey_cells(const Layer& layer, const Paint& paint) {
    const Point offset = layer.style.offset;
    bool fills_cells = false;
    for_each_cell(layer, [&](std::int32_t column, std::int32_t row, std::uint32_t cell) {
      if (draft_.faults.full()) return;
      const TileRef ref = find_tile(map_.tilesets, cell);
      const Tile* tile = details_of(ref);
      const Ground ground = first_of({tile ? tile->ground : Ground::open, layer.style.ground});
      const Point corner{column * tile_.x + offset.x, row * tile_.y + offset.y};
      if (tile && !tile->shapes.empty()) {
        survey_shapes(ref, {corner.x, corner.y + tile_.y}, ground, paint);
      } else if (ground != Ground::open) {
        fills_cells = true;
        paint(Bounds{{}, tile_} + corner, ground);
      }
    });
    if (fills_cells && (is_backdrop(layer) || std::fmod(offset.x, tile_.x) != 0 ||
                        std::fmod(offset.y, tile_.y) != 0)) {
      draft_.faults.add(
          {map_.place.file, layer.line},
          R"(the layer "{}" is terrain, so it can't have parallax or an offset of part of a cell)",
          layer.name);
    }
  }

  void survey_shapes(const TileRef& ref, Point foot, Ground ground, const Paint& paint) {
    const Tileset& tileset = *ref.tileset;
    const Tile& tile = *details_of(ref);
    Point size =
        tileset.sheet ? Point{1.0 * tileset.tile_width, 1.0 * tileset.tile_height} : tile.size;
    if (size.x <= 0 || size.y <= 0) size = tile_;
    const Point scale =
        tileset.fills_cell ? Point{tile_.x / size.x, tile_.y / size.y} : Point{1, 1};
    for (const Tile::Shape& shape : tile.shapes) {
      if (!has_warned_) note_if_rounded(shape.outline, {tileset.place.file, shape.line});
      const auto [min, max] = within_tile(shape.outline.bounds(), size, ref.flips) + tileset.offset;
      paint(Bounds{{min.x * scale.x, min.y * scale.y}, {max.x * scale.x, max.y * scale.y}} + foot,
            first_of({shape.ground, ground, Ground::solid}));
    }
  }

  void note_if_rounded(const Outline& outline, const Place& place) {
    if (outline.fills_its_bounds() || std::exchange(has_warned_, true)) return;
    draft_.warnings.add(place,
                        "terrain is made of upright rectangles, so this shape and any others count "
                        "as their bounding boxes");
  }

  const Map& map_;
  const GroundOfObject& ground_of_;
  Draft& draft_;
  Point tile_;
  bool has_warned_ = false;
};

// A step or a skill of a grid game is a cell long, and must stay a tile long.
bool is_grid_game(const proto::Pack& pack) {
  return std::ranges::any_of(pack.kinds(), &proto::Kind::has_step) ||
         std::ranges::any_of(pack.skills(), &proto::Skill::has_cells);
}

bool can_split(const Map& map, Region field, std::int32_t parts) {
  const auto splits = [&](std::int32_t side) {
    return side % parts == 0 && side / parts >= finest_cell_side;
  };
  return std::cmp_less_equal(parts, max_cells_per_tile) && splits(map.tile_width) &&
         splits(map.tile_height) && field.size() * parts * parts <= max_map_cells;
}

bool lies_on_grid(double edge, double step) {
  return std::abs(std::remainder(edge, step)) <= slack;
}

// The first cell that a stretch covers, and the one after its last. A thin one still has a cell.
std::pair<std::int32_t, std::int32_t> cells_between(double from, double to, double side,
                                                    std::int32_t count) {
  double first = std::round(from / side);
  double end = std::round(to / side);
  if (first == end) end = (first = std::floor((from + to) / 2 / side)) + 1;
  const auto within = [&](double cell) {
    return static_cast<std::int32_t>(std::fmin(std::fmax(cell, 0), count));
  };
  return {within(first), within(end)};
}

}  // namespace

TerrainGrid terrain_in(const Map& map, Region field, const GroundOfObject& ground_of,
                       Draft& draft) {
  TerrainSurvey survey{map, ground_of, draft};
  std::int64_t painted = 0;
  const auto spend = [&](std::int64_t cells) {
    painted += cells;
    if (painted <= most_cells_painted) return true;
    draft.faults.add_last(
        {map.place, fmt::format("the map's terrain covers more than the limit of {} cells",
                                most_cells_painted)});
    return false;
  };
  const Point origin{-1.0 * field.column * map.tile_width, -1.0 * field.row * map.tile_height};
  TerrainGrid grid;
  // Most maps need one pass. Another follows each that meets an edge between the grid's lines.
  for (std::int32_t parts = 1;; parts *= 2) {
    const Point side{1.0 * map.tile_width / parts, 1.0 * map.tile_height / parts};
    const std::int32_t columns = field.columns * parts;
    grid = {parts, std::vector<Ground>(static_cast<std::size_t>(field.size() * parts * parts))};
    bool fits = true;
    survey.run([&](Bounds bounds, Ground ground) {
      const auto [min, max] = bounds + origin;
      fits = fits && lies_on_grid(min.x, side.x) && lies_on_grid(max.x, side.x) &&
             lies_on_grid(min.y, side.y) && lies_on_grid(max.y, side.y);
      const auto [left, right] = cells_between(min.x, max.x, side.x, columns);
      const auto [top, bottom] = cells_between(min.y, max.y, side.y, field.rows * parts);
      if (!spend(std::int64_t{std::max(right - left, 1)} * std::max(bottom - top, 1))) return;
      fracas::for_each_cell({{left, top}, {right - 1, bottom - 1}}, [&](Cell cell) {
        Ground& held =
            grid.cells[static_cast<std::size_t>(std::int64_t{cell.row} * columns + cell.column)];
        // A wall stays one, and the hook is kept off if any layer says so.
        if (held != Ground::unhookable && (held != Ground::solid || ground == Ground::unhookable))
          held = ground;
      });
    });
    if (fits || draft.faults.full() || is_grid_game(draft.pack) ||
        !can_split(map, field, 2 * parts))
      return grid;
  }
}

}  // namespace fracas::tiled
