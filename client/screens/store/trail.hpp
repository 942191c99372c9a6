// Where a character was at each tick of a run, and the files that keep the best run of each course.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/state/entity_state.hpp"

namespace fracas::screens {

inline constexpr std::size_t longest_trail = std::size_t{10} * 60 * ticks_per_second;
// Past this, the file that was written longest ago makes room.
inline constexpr std::size_t max_trail_files = 128;

struct Footprint {
  Vec position;
  Vec anchor;
  EntityFlags flags{};

  bool operator==(const Footprint&) const = default;
};

using Trail = std::vector<Footprint>;

// A map that has been edited is another course, and has another file.
[[nodiscard]] std::filesystem::path trail_file(const std::filesystem::path& folder,
                                               const Pack& pack, MapId map);

// Empty if the file is missing or damaged.
[[nodiscard]] Trail read_trail(const std::filesystem::path& file);
[[nodiscard]] Result<> save(const Trail& trail, const std::filesystem::path& file);

}  // namespace fracas::screens
