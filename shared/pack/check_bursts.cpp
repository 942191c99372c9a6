#include <algorithm>

#include "shared/pack/inspection.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"

namespace fracas {
namespace {

// Counts the cells that bodies can overlap, on the pack's finest grid.
class Footprints {
 public:
  explicit Footprints(Inspection& inspection) : inspection_(&inspection) {
    for (const proto::Map& map : inspection.pack().maps()) {
      const auto side = std::min(map.layout().tile_width(), map.layout().tile_height()) /
                        cells_per_tile(map.layout());
      side_ = std::min(side_, pixels(static_cast<std::int32_t>(side)));
    }
  }

  std::int64_t of(const std::string& kind, Fixed speed = {}) const {
    const Box body = shape_of(inspection_->kind(kind)->hitbox()).bounds();
    const auto across = [&](Fixed length) { return floor_divide(length + speed, side_) + 2; };
    return std::int64_t{across(body.width())} * across(body.height());
  }

  void require_few(const std::string& path, std::int64_t cells) const {
    if (cells <= max_cells_under_burst) return;
    inspection_->report(path,
                        "all that it brings at once covers {} cells of {} px, and the limit is {}",
                        cells, to_pixels(side_), max_cells_under_burst);
  }

 private:
  Inspection* inspection_;
  Fixed side_ = pixels(max_cell_side);
};

void check_wave(Inspection& inspection, const std::string& path, const proto::Wave& wave,
                const Footprints& footprints) {
  std::int64_t count = 0;
  std::int64_t cells = 0;
  for (const proto::Spawn& spawn : wave.spawns()) {
    count += spawn.count();
    cells += spawn.count() * footprints.of(spawn.kind());
  }
  if (count > max_wave_spawns) {
    inspection.report(path, "its counts come to {}, and the limit is {}", count, max_wave_spawns);
  } else {
    footprints.require_few(path, cells);
  }
}

}  // namespace

void check_bursts(Inspection& inspection) {
  const Footprints footprints{inspection};
  for (const proto::Kind& kind : inspection.pack().kinds()) {
    std::int64_t cells = 0;
    for (const proto::Loot& loot : kind.drops()) cells += footprints.of(loot.kind());
    footprints.require_few(path_to("kinds", kind.name()) + ".drops", cells);
  }
  for (const proto::Skill& skill : inspection.pack().skills()) {
    if (!skill.has_shot()) continue;
    const proto::Shot& shot = skill.shot();
    footprints.require_few(path_to("skills", skill.name()) + ".shot",
                           shot.count() * footprints.of(shot.projectile(), {shot.speed()}));
  }
  for (const proto::Level& level : inspection.pack().levels()) {
    const std::string waves = path_to("levels", level.name()) + ".waves";
    for (int i = 0; i < level.waves_size(); ++i) {
      check_wave(inspection, path_to(waves, i) + ".spawns", level.waves(i), footprints);
    }
  }
}

}  // namespace fracas
