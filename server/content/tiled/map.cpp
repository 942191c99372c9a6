#include "server/content/tiled/map.hpp"

#include <algorithm>
#include <charconv>

#include "server/content/tiled/cells.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/media.hpp"

namespace fracas::tiled {
namespace {

constexpr auto farthest_cell = static_cast<std::int32_t>(max_map_cells);

Style style_of(const Node& node, Style style) {
  style.offset.x += node.decimal("offsetx", 0);
  style.offset.y += node.decimal("offsety", 0);
  style.parallax.x *= node.decimal("parallaxx", 1);
  style.parallax.y *= node.decimal("parallaxy", 1);
  style.visible = node.flag("visible", true) && style.visible;
  const std::uint32_t tint = node.colour("tintcolor").value_or(0xffff'ffff);
  for (std::size_t i = 0; i < style.tint.size(); ++i) {
    style.tint[i] *= ((tint >> (24 - 8 * i)) & 0xffU) / 255.0;
  }
  style.tint.back() *= std::clamp(node.decimal("opacity", 1), 0.0, 1.0);
  for (const char* key : {"name", "class"}) {
    if (const Ground ground = ground_named(node.text(key)); ground != Ground::open)
      style.ground = ground;
  }
  return style;
}

// What an object says overrides what it has from its template.
Object overridden(Object object, const Node& node, const Tilesets& tilesets) {
  object.line = node.element().line;
  if (node.has("name")) object.name = node.text("name");
  if (!node.class_name().empty()) object.class_name = node.class_name();
  object.read(node);
  for (const Node& property : node.child("properties").value_or(node).children("property")) {
    if (lower_case(property.text("name")) != "team") continue;
    // Other games' maps have words there, which mean nothing to us.
    const std::string value = property.text("value");
    std::from_chars(value.data(), value.data() + value.size(), object.team);
  }
  object.visible = node.flag("visible", object.visible);
  if (const std::uint32_t cell = node.tile("gid"); global_id(cell) != 0) {
    object.tile = find_tile(tilesets, cell);
  }
  return object;
}

class MapReader {
 public:
  MapReader(Sources& sources, FaultList& faults) : sources_(&sources), faults_(&faults) {}

  Map read(const Node& node) {
    map_ = {
        .place = node.place(),
        .tile_width = node.whole("tilewidth", 1, max_map_reach),
        .tile_height = node.whole("tileheight", 1, max_map_reach),
        .infinite = node.flag("infinite", false),
        .render_order = node.text("renderorder"),
        .background = node.colour("backgroundcolor").value_or(0),
        .parallax_origin = {node.decimal("parallaxoriginx", 0), node.decimal("parallaxoriginy", 0)},
        .tilesets = read_tilesets(node)};
    const Region stated = read_size(node);
    if (!map_.infinite && stated.size() > max_map_cells) {
      node.report(fmt::format("the map has {} x {} cells, and the limit is {} in all",
                              stated.columns, stated.rows, max_map_cells));
      return std::move(map_);
    }
    read_layers(node, {});
    if (!map_.infinite || map_.bounds.size() == 0) map_.bounds = stated;
    return std::move(map_);
  }

 private:
  static Region read_size(const Node& node) {
    return {0, 0, node.whole("width", 0, farthest_cell), node.whole("height", 0, farthest_cell)};
  }

  Tilesets read_tilesets(const Node& owner) {
    Tilesets tilesets;
    for (const Node& node : owner.children("tileset")) {
      if (faults_->full()) break;
      const auto first = static_cast<std::uint32_t>(node.whole("firstgid", 1, global_id(~0U)));
      tilesets[first] = node.has("source") ? external_tileset(node) : counted_tileset(node);
    }
    return tilesets;
  }

  std::shared_ptr<const Tileset> counted_tileset(const Node& node) {
    auto tileset = std::make_shared<const Tileset>(read_tileset(node));
    for (const auto& [id, tile] : tileset->tiles)
      tileset_entries_ += 1 + tile.animation.size() + tile.shapes.size();
    if (++tilesets_ > max_list_length || tileset_entries_ > max_tileset_entries) {
      faults_->add_last(
          {node.place(), fmt::format("the map has more than the limit of {} tilesets, or of {} "
                                     "tiles, frames and shapes in them",
                                     max_list_length, max_tileset_entries)});
    }
    return tileset;
  }

  std::shared_ptr<const Tileset> external_tileset(const Node& node) {
    const auto [entry, is_new] = tileset_files_.try_emplace(node.path("source"));
    if (!is_new) return entry->second;
    if (const auto document =
            read_document(entry->first, "tileset", node.place(), *sources_, *faults_)) {
      entry->second = counted_tileset({*document, *faults_});
    }
    return entry->second;
  }

  Object template_of(const Node& node) {
    if (!node.has("template")) return {};
    const auto [entry, is_new] = templates_.try_emplace(node.path("template"));
    if (!is_new) return entry->second;
    if (const auto document =
            read_document(entry->first, "template", node.place(), *sources_, *faults_)) {
      const Node root(*document, *faults_);
      const auto object = root.child("object");
      if (!object) root.report("the template has no object");
      if (object) entry->second = overridden({}, *object, read_tilesets(root));
    }
    return entry->second;
  }

  void read_layers(const Node& parent, const Style& around) {
    for (const Node& node : parent.children()) {
      const std::string& tag = node.element().tag;
      if (tag == "group") read_layers(node, style_of(node, around));
      if (tag == "layers") node.report("the layer has no type");
      if (tag != "layer" && tag != "objectgroup" && tag != "imagelayer") continue;
      if (map_.layers.size() == max_list_length) {
        node.report(fmt::format("the map has more than the limit of {} layers", max_list_length));
        return;
      }
      map_.layers.push_back(read_layer(node, around));
    }
  }

  Layer read_layer(const Node& node, const Style& around) {
    Layer layer{.line = node.element().line,
                .name = node.text("name"),
                .style = style_of(node, around),
                .has_cells = node.element().tag == "layer",
                .drawn_from_top = node.text("draworder") != "index",
                .image = image_of(node),
                .repeat_x = node.flag("repeatx", false),
                .repeat_y = node.flag("repeaty", false)};
    if (layer.has_cells) read_cells(node, layer);
    for (const Node& child : node.children("object")) {
      if (++objects_ > max_map_objects) {
        node.report(fmt::format("the map has more than the limit of {} objects", max_map_objects));
        break;
      }
      Object& object =
          layer.objects.emplace_back(overridden(template_of(child), child, map_.tilesets));
      const Tile* tile = details_of(object.tile.value_or(TileRef{}));
      if (tile && object.class_name.empty()) object.class_name = tile->class_name;
    }
    return layer;
  }

  void read_cells(const Node& node, Layer& layer) {
    const auto data = node.child("data");
    if (!data) {
      node.report(fmt::format(R"(the layer "{}" has no cells)", layer.name));
      return;
    }
    const Format format{data->text("encoding"), data->text("compression")};
    const std::vector<Node> chunks = data->children("chunk");
    for (const Node& chunk : chunks) {
      Region region = read_size(chunk);
      region.column = chunk.whole("x", -farthest_cell, farthest_cell);
      region.row = chunk.whole("y", -farthest_cell, farthest_cell);
      read_chunk(chunk, format, region, layer);
    }
    const bool blank = data->element().text.find_first_not_of(" \t\r\n") == std::string::npos;
    if (chunks.empty() && !(map_.infinite && blank))
      read_chunk(*data, format, read_size(node), layer);
  }

  void read_chunk(const Node& node, const Format& format, Region region, Layer& layer) {
    if (region.size() == 0 || cells_ > max_layer_cells) return;
    cells_ += region.size();
    if (region.size() > max_map_cells || cells_ > max_layer_cells) {
      node.report(fmt::format("there are too many cells; the limit is {} in a layer and {} in all",
                              max_map_cells, max_layer_cells));
      return;
    }
    if (!sources_->take_cells(region.size())) {
      faults_->add_last(
          {node.place(),
           fmt::format("the pack's layers have more than the limit of {} cells in all",
                       max_total_cells)});
      return;
    }
    auto cells = decode_cells(node.element().text, format, static_cast<std::size_t>(region.size()));
    if (!cells) {
      node.report(fmt::format(R"(layer "{}": {})", layer.name, cells.error().message));
      return;
    }
    map_.bounds = joined(map_.bounds, region);
    layer.chunks.push_back({region, *std::move(cells)});
  }

  Sources* sources_;
  FaultList* faults_;
  Map map_;
  std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tileset_files_;
  std::map<std::filesystem::path, Object> templates_;
  std::int64_t cells_ = 0;
  int objects_ = 0;
  int tilesets_ = 0;
  std::size_t tileset_entries_ = 0;
};

}  // namespace

TileRef find_tile(const Tilesets& tilesets, std::uint32_t cell) {
  const auto after = tilesets.upper_bound(global_id(cell));
  if (after == tilesets.begin()) return {nullptr, global_id(cell), cell & tile_flips};
  const auto& [first, tileset] = *std::prev(after);
  return {tileset, global_id(cell) - first, cell & tile_flips};
}

const Tile* details_of(const TileRef& tile) {
  if (!tile.tileset) return nullptr;
  const auto found = tile.tileset->tiles.find(tile.id);
  return found == tile.tileset->tiles.end() ? nullptr : &found->second;
}

Region joined(Region a, Region b) {
  if (a.size() == 0 || b.size() == 0) return a.size() == 0 ? b : a;
  const std::int32_t column = std::min(a.column, b.column);
  const std::int32_t row = std::min(a.row, b.row);
  return {column, row, std::max(a.column + a.columns, b.column + b.columns) - column,
          std::max(a.row + a.rows, b.row + b.rows) - row};
}

std::optional<Map> read_map(const std::filesystem::path& file, const Place& from, Sources& sources,
                            FaultList& faults) {
  const std::size_t reports_before = faults.reports();
  const auto document = read_document(file, "map", from, sources, faults);
  if (!document) return std::nullopt;
  const Node root(*document, faults);
  if (const std::string orientation = root.text("orientation"); orientation != "orthogonal") {
    root.report(
        orientation.empty()
            ? "this is not a Tiled map: it has no orientation"
            : fmt::format("the map is {}, and only orthogonal maps can be played", orientation));
    return std::nullopt;
  }
  Map map = MapReader(sources, faults).read(root);
  if (faults.reports() != reports_before) return std::nullopt;
  return map;
}

}  // namespace fracas::tiled
