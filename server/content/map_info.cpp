#include "server/content/map_info.hpp"

#include "server/content/tiled/map.hpp"

namespace fracas {

Result<MapInfo> read_map_info(const std::filesystem::path& file) {
  Sources sources;
  sources.allow("/");  // nothing of what is read here leaves the machine
  FaultList faults;
  const auto map = tiled::read_map(file, {}, sources, faults);
  if (!map) return fail(faults.as_error());

  MapInfo info{.tile_width = map->tile_width,
               .tile_height = map->tile_height,
               .columns = map->bounds.columns,
               .rows = map->bounds.rows};
  for (const tiled::Layer& layer : map->layers) {
    info.tile_layers += layer.has_cells ? 1 : 0;
    info.objects += std::ssize(layer.objects);
    for (const tiled::Chunk& chunk : layer.chunks) {
      for (const std::uint32_t cell : chunk.cells) {
        info.tiles += tiled::global_id(cell) == 0 ? 0 : 1;
        info.gid_sum += tiled::global_id(cell);
      }
    }
  }
  return info;
}

std::string as_text(const MapInfo& info) {
  return fmt::format(
      "size         {} x {} cells of {} x {} px\n"
      "tile layers  {}\n"
      "tiles        {}\n"
      "gid sum      {}\n"
      "objects      {}\n",
      info.columns, info.rows, info.tile_width, info.tile_height, info.tile_layers, info.tiles,
      info.gid_sum, info.objects);
}

std::string as_json(const MapInfo& info) {
  return fmt::format(R"({{"tile_width":{},"tile_height":{},"columns":{},"rows":{},)"
                     R"("tile_layers":{},"tiles":{},"gid_sum":{},"objects":{}}})"
                     "\n",
                     info.tile_width, info.tile_height, info.columns, info.rows, info.tile_layers,
                     info.tiles, info.gid_sum, info.objects);
}

}  // namespace fracas
