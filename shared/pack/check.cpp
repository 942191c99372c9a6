#include "shared/pack/check.hpp"

#include <algorithm>

#include <zstd.h>

#include "shared/pack/inspection.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"

namespace fracas {
namespace {

// From the stated sizes, so that nothing is unpacked for a pack that is too large.
double unpacked_bytes(const proto::Pack& pack) {
  double bytes = 0;
  for (const proto::Image& image : pack.images()) bytes += 4.0 * image.width() * image.height();
  for (const proto::Sound& sound : pack.samples()) {
    const std::size_t stated = ZSTD_getFrameContentSize(sound.pcm().data(), sound.pcm().size());
    bytes += static_cast<double>(std::min(stated, 2 * max_sound_samples));
  }
  for (const proto::Map& map : pack.maps()) {
    const double cells = 1.0 * map.layout().columns() * map.layout().rows();
    bytes += cells * cells_per_tile(map.layout()) * cells_per_tile(map.layout());
    for (const proto::Layer& layer : map.layout().layers()) {
      if (!layer.cells().empty()) bytes += 4 * cells;
    }
  }
  return bytes;
}

}  // namespace

std::vector<PackFault> find_faults(const proto::Pack& pack, std::size_t limit) {
  Inspection inspection(pack, limit);
  check_fields(inspection);
  // The other parts put names into paths, and so count on their being short.
  if (inspection.full()) return inspection.faults();
  check_meaning(inspection);
  check_zone_classes(inspection);
  if (const double bytes = unpacked_bytes(pack); bytes > max_unpacked_bytes) {
    inspection.report("", "its images, sounds and maps unpack to {:.0f} bytes, and the limit is {}",
                      bytes, max_unpacked_bytes);
    return inspection.faults();
  }
  check_art(inspection);
  for (const proto::Map& map : pack.maps()) {
    check_layout(inspection, path_to(path_to("maps", map.name()), "layout"), map.layout());
  }
  if (inspection.faults().empty()) check_bursts(inspection);
  return inspection.faults();
}

}  // namespace fracas
