// What `fracas-server map-info` says of a Tiled map. It needs no pack and no image.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "shared/base/result.hpp"

namespace fracas {

struct MapInfo {
  std::int64_t tile_width = 0;
  std::int64_t tile_height = 0;
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::int64_t tile_layers = 0;  // groups flattened
  std::int64_t tiles = 0;        // cells that aren't empty
  std::int64_t gid_sum = 0;      // their global ids, flip bits cleared
  std::int64_t objects = 0;
};

[[nodiscard]] Result<MapInfo> read_map_info(const std::filesystem::path& file);

// Both end with a newline.
[[nodiscard]] std::string as_text(const MapInfo& info);
[[nodiscard]] std::string as_json(const MapInfo& info);

}  // namespace fracas
