// The tiles that a map really shows, numbered as its layout has them. Only their images go into the
// pack.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "server/content/media_library.hpp"
#include "server/content/tiled/map.hpp"

namespace fracas::tiled {

class Palette {
 public:
  Palette(proto::Layout& layout, MediaLibrary& library, FaultList& faults)
      : layout_(&layout), library_(&library), faults_(&faults) {}

  // The tile's number with its flips; 0 after a fault. `place` is where it is used.
  std::uint32_t number_of(const TileRef& tile, const Place& place);
  // Null after a fault.
  const proto::Image* image(const ImageFile& file);

  // The size that Tiled gives the tile with that number, which a sharp sheet's tiles exceed.
  Point natural_size(std::uint32_t number) const;

 private:
  struct Cutout {
    const proto::Image* image = nullptr;
    Part part;  // in Tiled's pixels
    std::int32_t sharpness = 1;
  };

  std::uint32_t still_tile(const Tileset* tileset, std::uint32_t id, const Place& place);
  std::optional<Cutout> cut_from_sheet(const Tileset& tileset, std::uint32_t id,
                                       const Place& place);
  std::optional<Cutout> cut_from_collection(const Tileset& tileset, std::uint32_t id,
                                            const Place& place);
  void report_missing(const Tileset& tileset, std::uint32_t id, const Place& place);

  proto::Layout* layout_;
  MediaLibrary* library_;
  FaultList* faults_;
  std::map<std::pair<const Tileset*, std::uint32_t>, std::uint32_t> numbers_;
  std::vector<Point> natural_sizes_;
  std::vector<bool> animated_;  // whether each tile's frames have been added
};

}  // namespace fracas::tiled
