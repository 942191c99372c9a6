#include "server/content/tiled/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/ranges.h>
#include <google/protobuf/stubs/logging.h>

#include "server/content/tiled/palette.hpp"
#include "server/content/tiled/terrain.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/base/text.hpp"
#include "shared/pack/census.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"
#include "shared/pack/schema.hpp"

namespace fracas {
namespace tiled {
namespace {

// A tile of the terrain stays a picture when it is placed as an object.
bool is_scenery(const Object& object) {
  return object.class_name.empty() ||
         (object.tile && ground_named(object.class_name) != Ground::open);
}

double within_world(double length) {
  return std::fmin(std::fmax(length, -2.0 * max_map_reach), 2.0 * max_map_reach);
}

std::int32_t length_of(double pixels) { return from_pixels(within_world(pixels)).units; }

Point centre_of(const Object& object, const Layer& layer) {
  const Point anchor = object.anchor();
  const Point arm{(0.5 - anchor.x) * object.size.x, (0.5 - anchor.y) * object.size.y};
  const double angle = object.degrees * std::numbers::pi / 180;
  return {within_world(layer.style.offset.x + object.at.x + arm.x * std::cos(angle) -
                       arm.y * std::sin(angle)),
          within_world(layer.style.offset.y + object.at.y + arm.x * std::sin(angle) +
                       arm.y * std::cos(angle))};
}

// An infinite map also takes in the chunk around each object, where nothing may have been painted.
Region playing_field(const Map& map) {
  constexpr std::int32_t chunk = 16;
  const auto chunk_start = [](double position, std::int32_t cell_side) {
    return static_cast<std::int32_t>(std::floor(position / cell_side / chunk)) * chunk;
  };
  Region field = map.bounds;
  if (!map.infinite) return field;
  for (const Layer& layer : map.layers) {
    for (const Object& object : layer.objects) {
      if (is_scenery(object) && layer.style.ground == Ground::open) continue;
      const Point at = centre_of(object, layer);
      field = joined(field, {chunk_start(at.x, map.tile_width), chunk_start(at.y, map.tile_height),
                             chunk, chunk});
    }
  }
  return field;
}

template <typename Number>
std::string packed(const std::vector<Number>& numbers) {
  return compress_for_pack(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
}

class LayoutWriter {
 public:
  LayoutWriter(const Map& map, Region field, std::string path, proto::Layout& layout, Draft& draft,
               MediaLibrary& library)
      : map_(&map),
        field_(field),
        path_(std::move(path)),
        layout_(&layout),
        draft_(&draft),
        palette_(layout, library, draft.faults) {}

  void write() {
    draft_->places[path_] = map_->place;
    layout_->set_tile_width(static_cast<std::uint32_t>(map_->tile_width));
    layout_->set_tile_height(static_cast<std::uint32_t>(map_->tile_height));
    layout_->set_first_column(field_.column);
    layout_->set_first_row(field_.row);
    layout_->set_columns(static_cast<std::uint32_t>(field_.columns));
    layout_->set_rows(static_cast<std::uint32_t>(field_.rows));
    layout_->set_background(map_->background);
    layout_->set_rows_upward(map_->render_order.ends_with("up"));
    layout_->set_columns_leftward(map_->render_order.starts_with("left"));
    const TerrainGrid terrain =
        terrain_in(*map_, field_, std::bind_front(&LayoutWriter::ground_of, this), *draft_);
    layout_->set_terrain(packed(terrain.cells));
    if (terrain.cells_per_tile > 1)
      layout_->set_cells_per_tile(static_cast<std::uint32_t>(terrain.cells_per_tile));
    int layers_behind = 0;
    for (const Layer& layer : map_->layers) {
      const int objects_before = layout_->objects_size();
      for (const Object& object : layer.objects) {
        if (!is_scenery(object) && ground_of(object, layer) == Ground::open)
          add_object(object, layer);
      }
      if (layer.style.visible) add_drawing(layer);
      if (layout_->objects_size() > objects_before) layers_behind = layout_->layers_size();
    }
    for (int i = layers_behind; i < layout_->layers_size() && layout_->objects_size() > 0; ++i)
      layout_->mutable_layers(i)->set_in_front(true);
    if (std::ranges::count(terrain.cells, Ground::open) == std::ssize(terrain.cells))
      warn_of_no_terrain();
  }

 private:
  Place place(int line) const { return {map_->place.file, line}; }

  // A kind or a zone beats a terrain of the same name.
  Ground ground_of(const Object& object, const Layer& layer) const {
    const Ground own = object.tile ? Ground::open : ground_named(object.class_name);
    const Ground ground = own == Ground::open ? layer.style.ground : own;
    if (ground == Ground::open) return ground;
    const std::string kind = kind_named(object.class_name);
    return kind == spawn_class || draft_->kind(kind) || is_zone_class(kind) ? Ground::open : ground;
  }

  // A shaft brings its own stairs.
  void warn_of_no_terrain() const {
    const proto::Kind* player = draft_->kind(player_kind_name);
    if (!player || !player->has_walk() || draft_->pack.has_scroll()) return;
    constexpr std::size_t most_names = 12;
    std::vector<std::string> names;
    for (const Layer& layer : map_->layers) {
      if (names.size() < most_names) names.push_back(fmt::format(R"("{:.40}")", layer.name));
    }
    draft_->warnings.add(
        map_->place,
        R"(the map has no terrain, so players fall to its bottom edge. Name a layer "solid" or "collision"; its layers are {})",
        fmt::join(names, ", "));
  }

  bool is_zone_class(const std::string& name) const {
    return std::ranges::count(draft_->pack.zones(), name, &proto::ZoneClass::name) > 0;
  }

  // The name of a kind, a class of zones or "spawn", whatever the letter case of the class.
  std::string kind_named(const std::string& class_name) const {
    if (draft_->kind(class_name) || is_zone_class(class_name)) return class_name;
    std::string word = lower_case(class_name);
    if (word == spawn_class) return word;
    const auto is_meant = [&](const auto& entry) { return lower_case(entry.name()) == word; };
    const auto& kinds = draft_->pack.kinds();
    const auto& zones = draft_->pack.zones();
    if (const auto kind = std::ranges::find_if(kinds, is_meant); kind != kinds.end())
      return kind->name();
    const auto zone = std::ranges::find_if(zones, is_meant);
    return zone == zones.end() ? class_name : zone->name();
  }

  void add_object(Object object, const Layer& layer) {
    if (object.tile && object.size.x == 0 && object.size.y == 0) give_natural_size(object);
    if (draft_->has_removed_class(object.class_name)) return;
    const std::string kind = kind_named(object.class_name);
    const bool is_zone = is_zone_class(kind);
    auto& list = is_zone ? *layout_->mutable_zones() : *layout_->mutable_objects();
    draft_->places[path_to(path_ + (is_zone ? ".zones" : ".objects"), list.size())] =
        place(object.line);
    proto::MapObject& added = *list.Add();
    added.set_kind(kind);
    added.set_name(object.name);
    added.set_team(object.team);
    Point centre = centre_of(object, layer);
    if (is_zone) {
      const auto [min, max] = object.bounds(object.anchor()) + layer.style.offset;
      centre = {(min.x + max.x) / 2, (min.y + max.y) / 2};
      added.set_width(length_of(max.x - min.x));
      added.set_height(length_of(max.y - min.y));
    }
    added.set_x(length_of(centre.x));
    added.set_y(length_of(centre.y));
  }

  // Old versions of Tiled leave out the size of a tile object that wasn't resized.
  void give_natural_size(Object& object) {
    const std::uint32_t number = palette_.number_of(*object.tile, place(object.line));
    if (number != 0) object.size = palette_.natural_size(number);
  }

  void add_drawing(const Layer& layer) {
    proto::Layer drawn;
    if (layer.has_cells) draw_cells(layer, drawn);
    draw_objects(layer, drawn);
    if (const proto::Image* image = layer.image ? palette_.image(*layer.image) : nullptr) {
      drawn.mutable_picture()->set_image(image->name());
      drawn.mutable_picture()->set_repeat_x(layer.repeat_x);
      drawn.mutable_picture()->set_repeat_y(layer.repeat_y);
    }
    if (drawn.ByteSizeLong() == 0) return;

    const auto& [offset, parallax, tint, visible, ground] = layer.style;
    drawn.set_name(printable(layer.name));
    drawn.set_offset_x(static_cast<float>(offset.x - (1 - parallax.x) * map_->parallax_origin.x));
    drawn.set_offset_y(static_cast<float>(offset.y - (1 - parallax.y) * map_->parallax_origin.y));
    drawn.set_parallax_x(static_cast<float>(parallax.x));
    drawn.set_parallax_y(static_cast<float>(parallax.y));
    for (const double part : tint) {
      drawn.set_tint(drawn.tint() << 8U | static_cast<std::uint32_t>(std::lround(part * 255)));
    }
    drawn.set_crumbles(ground == Ground::crumble);
    draft_->places[path_to(path_ + ".layers", layout_->layers_size())] = place(layer.line);
    *layout_->add_layers() = std::move(drawn);
  }

  void draw_cells(const Layer& layer, proto::Layer& drawn) {
    const Place where = place(layer.line);
    std::vector<std::uint32_t> numbers;
    for_each_cell(layer, [&](std::int32_t column, std::int32_t row, std::uint32_t cell) {
      column -= field_.column;
      row -= field_.row;
      if (column < 0 || column >= field_.columns || row < 0 || row >= field_.rows) return;
      const auto index = static_cast<std::size_t>(std::int64_t{row} * field_.columns + column);
      numbers.resize(static_cast<std::size_t>(field_.size()));
      if (!draft_->faults.full())
        numbers[index] = palette_.number_of(find_tile(map_->tilesets, cell), where);
    });
    if (!numbers.empty()) drawn.set_cells(packed(numbers));
  }

  void draw_objects(const Layer& layer, proto::Layer& drawn) {
    std::vector<Object> objects = layer.objects;
    if (layer.drawn_from_top) {
      std::ranges::stable_sort(objects, {}, [](const Object& object) { return object.at.y; });
    }
    for (Object& object : objects) {
      if (!object.tile || !object.visible || !is_scenery(object)) continue;
      const std::uint32_t number = palette_.number_of(*object.tile, place(object.line));
      if (number == 0) continue;
      if (object.size.x == 0 && object.size.y == 0) give_natural_size(object);
      *drawn.add_decorations() = decoration_of(object, number, palette_.natural_size(number));
    }
  }

  static proto::Layer::Decoration decoration_of(const Object& object, std::uint32_t number,
                                                Point natural) {
    const Tileset& tileset = *object.tile->tileset;
    Point scale{object.size.x / natural.x, object.size.y / natural.y};
    if (tileset.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    const Point size{natural.x * scale.x, natural.y * scale.y};
    proto::Layer::Decoration decoration;
    decoration.set_tile(number);
    decoration.set_x(static_cast<float>(object.at.x));
    decoration.set_y(static_cast<float>(object.at.y));
    decoration.set_left(static_cast<float>((0.5 - tileset.anchor.x) * object.size.x - size.x / 2 +
                                           tileset.offset.x * scale.x));
    decoration.set_top(static_cast<float>((0.5 - tileset.anchor.y) * object.size.y - size.y / 2 +
                                          tileset.offset.y * scale.y));
    decoration.set_width(static_cast<float>(size.x));
    decoration.set_height(static_cast<float>(size.y));
    decoration.set_degrees(static_cast<float>(object.degrees));
    return decoration;
  }

  const Map* map_;
  Region field_;
  std::string path_;
  proto::Layout* layout_;
  Draft* draft_;
  Palette palette_;
};

Result<> reserve_cells(const Map& map, Region field, MediaLibrary& library) {
  if (field.size() > max_map_cells) {
    return fail("the map spans {} x {} cells, and the limit is {} in all", field.columns,
                field.rows, max_map_cells);
  }
  const auto drawn = std::ranges::count_if(
      map.layers, [](const Layer& layer) { return layer.style.visible && !layer.chunks.empty(); });
  return library.reserve(static_cast<std::size_t>(field.size() * (1 + 4 * drawn)));
}

std::size_t records_in(const proto::Layout& layout) {
  const google::protobuf::LogSilencer silencer;  // on text that is not UTF-8, which the check names
  return census_of(layout.SerializeAsString(), *proto::Layout::descriptor()).records;
}

}  // namespace
}  // namespace tiled

void lay_out(const std::filesystem::path& file, const Place& from, proto::Map& map, Draft& draft,
             MediaLibrary& library, Sources& sources) {
  const std::string path = path_to(path_to("maps", map.name()), "layout");
  const auto saved = tiled::read_map(file, from, sources, draft.faults);
  if (!saved) {
    draft.given_up.push_back(path);
    return;
  }
  const tiled::Region field = tiled::playing_field(*saved);
  if (const auto room = tiled::reserve_cells(*saved, field, library); !room) {
    draft.faults.add({saved->place, room.error().message});
    draft.given_up.push_back(path);
    return;
  }
  tiled::LayoutWriter(*saved, field, path, *map.mutable_layout(), draft, library).write();
  // The check of the pack counts these too, but only once all maps are in memory.
  draft.layout_records += tiled::records_in(map.layout());
  if (draft.layout_records > max_pack_records) {
    draft.faults.add_last(
        {saved->place,
         fmt::format("the pack's maps have more than the limit of {} records", max_pack_records)});
  }
}

}  // namespace fracas
