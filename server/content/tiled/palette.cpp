#include "server/content/tiled/palette.hpp"

#include <algorithm>

#include "shared/pack/limits.hpp"
#include "shared/pack/media.hpp"

namespace fracas::tiled {
namespace {

void set_drawn_size(proto::Tile& tile, const Tileset& tileset, Point natural, Point cell) {
  Point scale{1, 1};
  Point inset;
  if (tileset.fills_cell) scale = {cell.x / natural.x, cell.y / natural.y};
  if (tileset.fills_cell && tileset.keeps_aspect) {
    scale.x = scale.y = std::min(scale.x, scale.y);
    inset = {(cell.x - natural.x * scale.x) / 2, (cell.y - natural.y * scale.y) / 2};
  }
  tile.set_drawn_width(static_cast<float>(natural.x * scale.x));
  tile.set_drawn_height(static_cast<float>(natural.y * scale.y));
  tile.set_offset_x(static_cast<float>(tileset.offset.x * scale.x + inset.x));
  tile.set_offset_y(static_cast<float>(tileset.offset.y * scale.y - inset.y));
}

}  // namespace

std::uint32_t Palette::number_of(const TileRef& tile, const Place& place) {
  const std::uint32_t number = still_tile(tile.tileset.get(), tile.id, place);
  if (number == 0) return 0;
  const Tile* details = details_of(tile);
  if (!animated_[number - 1] && details) {
    animated_[number - 1] = true;
    proto::Tile& added = *layout_->mutable_tiles(static_cast<int>(number - 1));
    added.set_crumbles(details->ground == Ground::crumble);
    for (const Tile::Frame& frame : details->animation) {
      const std::uint32_t shown = still_tile(tile.tileset.get(), frame.id, tile.tileset->place);
      if (shown == 0) continue;
      proto::Tile::Frame& step = *added.add_animation();
      step.set_tile(shown);
      // Tiled stops an animation at a frame that has no duration.
      step.set_milliseconds(frame.milliseconds == 0 ? max_frame_milliseconds : frame.milliseconds);
    }
  }
  return number | tile.flips;
}

const proto::Image* Palette::image(const ImageFile& file) {
  const auto added = library_->add_image(file.file, file.clear);
  if (!added) faults_->add({file.place, added.error().message});
  return added.value_or(nullptr);
}

Point Palette::natural_size(std::uint32_t number) const {
  return natural_sizes_[(number & ~tile_flips) - 1];
}

std::uint32_t Palette::still_tile(const Tileset* tileset, std::uint32_t id, const Place& place) {
  if (numbers_.size() > max_map_tiles || faults_->full()) return 0;  // the check refuses it
  const auto [entry, is_new] = numbers_.try_emplace({tileset, id}, 0);
  if (!is_new) return entry->second;
  if (!tileset) {
    faults_->add(place, "no tileset has the tile {}", id);
    return 0;
  }
  const auto cutout = tileset->sheet ? cut_from_sheet(*tileset, id, place)
                                     : cut_from_collection(*tileset, id, place);
  if (!cutout) return 0;

  const auto sharp = [&](std::int32_t length) {
    return static_cast<std::uint32_t>(length * cutout->sharpness);
  };
  proto::Tile& tile = *layout_->add_tiles();
  tile.set_image(cutout->image->name());
  tile.set_x(sharp(cutout->part.x));
  tile.set_y(sharp(cutout->part.y));
  tile.set_width(sharp(cutout->part.width));
  tile.set_height(sharp(cutout->part.height));
  natural_sizes_.push_back({1.0 * cutout->part.width, 1.0 * cutout->part.height});
  animated_.push_back(false);
  set_drawn_size(tile, *tileset, natural_sizes_.back(),
                 {1.0 * layout_->tile_width(), 1.0 * layout_->tile_height()});
  return entry->second = static_cast<std::uint32_t>(layout_->tiles_size());
}

std::optional<Palette::Cutout> Palette::cut_from_sheet(const Tileset& tileset, std::uint32_t id,
                                                       const Place& place) {
  const proto::Image* shown = image(tileset.sharp_sheet.value_or(*tileset.sheet));
  if (!shown) return std::nullopt;
  auto size = Result<ImageSize>(ImageSize{static_cast<std::int32_t>(shown->width()),
                                          static_cast<std::int32_t>(shown->height())});
  if (tileset.sharp_sheet) size = library_->measure_image(tileset.sheet->file);
  if (!size) {
    faults_->add({tileset.sheet->place, size.error().message});
    return std::nullopt;
  }
  const std::int32_t sharpness = static_cast<std::int32_t>(shown->width()) / size->width;
  if (std::cmp_not_equal(sharpness * size->width, shown->width()) ||
      std::cmp_not_equal(sharpness * size->height, shown->height())) {
    faults_->add(tileset.sharp_sheet->place,
                 "the sharp sheet must be a whole multiple of {} x {} px", size->width,
                 size->height);
    return std::nullopt;
  }
  const std::int32_t step_x = tileset.tile_width + tileset.spacing;
  const std::int32_t step_y = tileset.tile_height + tileset.spacing;
  const std::int32_t columns =
      std::max(0, (size->width - tileset.margin + tileset.spacing) / step_x);
  const std::int32_t rows = std::max(0, (size->height - tileset.margin + tileset.spacing) / step_y);
  if (std::cmp_greater_equal(id, columns * rows)) {
    report_missing(tileset, id, place);
    return std::nullopt;
  }
  const auto index = static_cast<std::int32_t>(id);
  return Cutout{
      shown,
      {tileset.margin + index % columns * step_x, tileset.margin + index / columns * step_y,
       tileset.tile_width, tileset.tile_height},
      sharpness};
}

std::optional<Palette::Cutout> Palette::cut_from_collection(const Tileset& tileset,
                                                            std::uint32_t id, const Place& place) {
  const auto found = tileset.tiles.find(id);
  if (found == tileset.tiles.end() || !found->second.image) {
    report_missing(tileset, id, place);
    return std::nullopt;
  }
  Cutout cutout{image(*found->second.image), found->second.part};
  if (!cutout.image) return std::nullopt;
  if (cutout.part.width == 0) cutout.part.width = static_cast<std::int32_t>(cutout.image->width());
  if (cutout.part.height == 0)
    cutout.part.height = static_cast<std::int32_t>(cutout.image->height());
  return cutout;
}

void Palette::report_missing(const Tileset& tileset, std::uint32_t id, const Place& place) {
  faults_->add(place, R"(the tileset "{}" has no tile {})", tileset.name, id);
}

}  // namespace fracas::tiled
