#include <algorithm>
#include <cmath>
#include <cstring>
#include <initializer_list>

#include "shared/base/compress.hpp"
#include "shared/pack/inspection.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/media.hpp"
#include "shared/pack/resolve.hpp"

namespace fracas {
namespace {

// False for NaN.
bool all_within(std::initializer_list<float> quantities, float reach) {
  return std::ranges::all_of(quantities,
                             [&](float quantity) { return std::abs(quantity) <= reach; });
}

bool is_tile_number(const proto::Layout& layout, std::uint32_t number) {
  return number >= 1 && std::cmp_less_equal(number, layout.tiles_size());
}

std::size_t cell_count(const proto::Layout& layout) {
  return std::size_t{layout.columns()} * layout.rows();
}

void check_tile(Inspection& inspection, const std::string& path, const proto::Layout& layout,
                const proto::Tile& tile) {
  inspection.require_known(path, proto::IMAGE, tile.image());
  const proto::Image* image = inspection.image(tile.image());
  const auto inside = [](std::uint64_t start, std::uint64_t size, std::uint64_t side) {
    return size > 0 && start + size <= side;
  };
  if (image && !(inside(tile.x(), tile.width(), image->width()) &&
                 inside(tile.y(), tile.height(), image->height()))) {
    inspection.report(path, "a tile lies outside its image, {}", tile.image());
  }
  if (!all_within({tile.drawn_width(), tile.drawn_height(), tile.offset_x(), tile.offset_y()},
                  max_image_side) ||
      tile.drawn_width() <= 0 || tile.drawn_height() <= 0) {
    inspection.report(path, "a tile's size and offset must be within {} px", max_image_side);
  }
  inspection.require_at_most(path + ".animation", tile.animation_size(), max_list_length);
  for (const proto::Tile::Frame& frame : tile.animation()) {
    if (!is_tile_number(layout, frame.tile()) || frame.milliseconds() < 1 ||
        frame.milliseconds() > max_frame_milliseconds) {
      inspection.report(path, "a tile's animation has a frame with no tile, or no valid duration");
    }
  }
}

bool has_sound_cells(const proto::Layout& layout, const proto::Layer& layer) {
  const std::size_t size = cell_count(layout) * sizeof(std::uint32_t);
  const auto bytes = decompress(layer.cells(), size);
  if (!bytes || bytes->size() != size) return false;
  std::uint32_t highest = 0;
  for (std::size_t at = 0; at < size; at += sizeof(std::uint32_t)) {
    std::uint32_t cell = 0;
    std::memcpy(&cell, bytes->data() + at, sizeof cell);
    if (cell != 0 && (cell & ~tile_flips) == 0) return false;
    highest = std::max(highest, cell & ~tile_flips);
  }
  return std::cmp_less_equal(highest, layout.tiles_size());
}

void check_layer(Inspection& inspection, const std::string& path, const proto::Layout& layout,
                 const proto::Layer& layer) {
  constexpr float reach = 2 * max_map_reach;
  inspection.require_text(path, layer.name(), max_pack_text_bytes);
  if (!all_within({layer.offset_x(), layer.offset_y()}, reach) ||
      !all_within({layer.parallax_x(), layer.parallax_y()}, max_parallax)) {
    inspection.report(path, "a layer's offset or parallax is out of range");
  }
  if (!layer.cells().empty() && !has_sound_cells(layout, layer)) {
    inspection.report(path, "a layer's cells are damaged");
  }
  if (layer.has_picture()) inspection.require_known(path, proto::IMAGE, layer.picture().image());
  inspection.require_at_most(path, layer.decorations_size(), max_map_objects);
  for (const proto::Layer::Decoration& item : layer.decorations()) {
    if (!is_tile_number(layout, item.tile() & ~tile_flips) ||
        !all_within({item.x(), item.y(), item.left(), item.top(), item.width(), item.height(),
                     item.degrees()},
                    reach)) {
      inspection.report(path, "a decoration has no tile, or lies out of range");
    }
  }
}

bool check_grid(Inspection& inspection, const std::string& path, const proto::Layout& layout) {
  const auto suits = [](std::uint32_t side) {
    return side >= min_cell_side && side <= max_cell_side;
  };
  if (!suits(layout.tile_width()) || !suits(layout.tile_height())) {
    inspection.report(path, "the map's tiles are {} x {} px, and a side must be from {} to {}",
                      layout.tile_width(), layout.tile_height(), min_cell_side, max_cell_side);
    return false;
  }
  if (cell_count(layout) == 0 || cell_count(layout) > max_map_cells) {
    inspection.report(path, "the map has {} x {} cells, and must have from 1 to {}",
                      layout.columns(), layout.rows(), max_map_cells);
    return false;
  }
  const auto in_reach = [](std::int64_t first, std::int64_t count, std::int64_t side) {
    return first * side >= -max_map_reach && (first + count) * side <= max_map_reach;
  };
  if (!in_reach(layout.first_column(), layout.columns(), layout.tile_width()) ||
      !in_reach(layout.first_row(), layout.rows(), layout.tile_height())) {
    inspection.report(path, "the map reaches more than {} px from its origin", max_map_reach);
    return false;
  }
  const std::uint32_t parts = cells_per_tile(layout);
  const auto divides = [&](std::uint32_t side) { return side % parts == 0 && suits(side / parts); };
  const std::size_t cells = cell_count(layout) * parts * parts;
  if (parts > max_cells_per_tile || !divides(layout.tile_width()) ||
      !divides(layout.tile_height()) || cells > max_map_cells) {
    inspection.report(path, "the map's terrain can't have {} cells along a tile", parts);
    return false;
  }
  const auto ground = decompress(layout.terrain(), cells);
  const auto is_ground = [](unsigned char cell) { return cell <= number_of(Ground::unhookable); };
  if (!ground || ground->size() != cells || !std::ranges::all_of(*ground, is_ground)) {
    inspection.report(path, "the map's terrain is damaged");
    return false;
  }
  return true;
}

std::int64_t cells_under(const Terrain& terrain, Box body) {
  const auto [first, last] = terrain.cells_under(body);
  return std::int64_t{std::max(last.column - first.column + 1, 0)} *
         std::max(last.row - first.row + 1, 0);
}

// Adds to `covered` the cells that it looks at.
std::optional<std::string> lack_of_room(const Terrain& terrain, const proto::Kind& kind, Vec at,
                                        std::int64_t& covered) {
  const Box map = terrain.bounds();
  if (!contains(map, at)) return "lies outside the map";
  const Box body = shape_of(kind.hitbox()).bounds() + at;
  const std::int64_t cells = cells_under(terrain, body);
  if (cells > max_cells_under_object) {
    return fmt::format("covers more than the limit of {} cells", max_cells_under_object);
  }
  covered += cells;
  if (starts_in_wall(terrain, kind, at)) return "is in a wall";
  const bool must_fit = kind.role() == proto::Kind::PLAYER && !kind.has_step();
  if (must_fit && !contains(map, body)) return "leaves the player partly outside the map";
  return std::nullopt;
}

void check_object(Inspection& inspection, const std::string& path, const Terrain& terrain,
                  const proto::MapObject& object, std::int64_t& covered) {
  inspection.require_text(path, object.name(), max_pack_name_bytes);
  inspection.require_team(path, object.team());
  const bool is_spawn = object.kind() == spawn_class;
  const proto::Kind* kind = inspection.kind(is_spawn ? player_kind_name : object.kind());
  if (!kind && !is_spawn) {
    std::vector<std::string> other_classes{std::string(spawn_class)};
    for (const proto::ZoneClass& zone : inspection.pack().zones())
      other_classes.push_back(zone.name());
    inspection.require_known(path, proto::KIND, object.kind(), std::move(other_classes));
  }
  if (!kind || !inspection.clean(path_to("kinds", kind->name()) + ".hitbox")) return;
  if (!is_spawn &&
      (kind->role() == proto::Kind::PLAYER || kind->role() == proto::Kind::PROJECTILE)) {
    inspection.report(path, R"(a map can't place "{}"; players start at objects of class "spawn")",
                      object.kind());
    return;
  }
  const Vec at{{object.x()}, {object.y()}};
  if (const auto cause = lack_of_room(terrain, *kind, at, covered)) {
    inspection.report(path, "the {} at ({:.6g}, {:.6g}) {}",
                      is_spawn ? "spawn point" : object.kind(), to_pixels(at.x), to_pixels(at.y),
                      *cause);
  }
}

void check_objects(Inspection& inspection, const std::string& path, const proto::Layout& layout) {
  const Terrain terrain = terrain_of(layout);
  std::int64_t covered = 0;
  for (int i = 0; i < layout.objects_size() && !inspection.full(); ++i) {
    check_object(inspection, path_to(path, i), terrain, layout.objects(i), covered);
    if (covered <= max_cells_under_objects) continue;
    inspection.report(path, "the map's objects cover more than the limit of {} cells in all",
                      max_cells_under_objects);
    return;
  }
}

}  // namespace

void check_layout(Inspection& inspection, const std::string& path, const proto::Layout& layout) {
  if (inspection.full() || !check_grid(inspection, path, layout)) return;
  inspection.require_at_most(path + ".objects", layout.objects_size(), max_map_objects);
  inspection.require_at_most(path + ".tiles", layout.tiles_size(), max_map_tiles);
  inspection.require_at_most(path + ".layers", layout.layers_size(), max_list_length);
  if (std::ranges::count(layout.objects(), spawn_class, &proto::MapObject::kind) == 0) {
    inspection.report(path + ".objects",
                      R"(the map has no spawn point; add an object of class "spawn")");
  }
  check_objects(inspection, path + ".objects", layout);
  check_zones(inspection, path + ".zones", layout);
  for (int i = 0; i < layout.tiles_size() && !inspection.full(); ++i) {
    check_tile(inspection, path_to(path + ".tiles", i), layout, layout.tiles(i));
  }
  for (int i = 0; i < layout.layers_size() && !inspection.full(); ++i) {
    check_layer(inspection, path_to(path + ".layers", i), layout, layout.layers(i));
  }
}

}  // namespace fracas
