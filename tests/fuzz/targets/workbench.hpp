// What the targets share: small packs, a folder to write inputs into, and the uses to which an
// accepted pack, world or scene is put.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "client/scene/scene.hpp"
#include "shared/sim/world.hpp"

namespace fracas::fuzz {

// Throws unless it holds.
void demand(bool holds, std::string_view what);

// The text of one of the files in tests/fuzz/samples.
[[nodiscard]] std::string sample(std::string_view name);
// A scratch copy of those files, which lasts as long as the program.
[[nodiscard]] const std::filesystem::path& workbench();
std::filesystem::path put_on_workbench(const std::filesystem::path& name, std::string_view bytes);

inline constexpr std::array sample_pack_names{"yard.toml", "shaft.toml", "grid.toml",
                                              "course.toml"};
// Between them they have every behaviour. The last has a script.
[[nodiscard]] const std::vector<SharedPack>& sample_packs();

// It must be a world that a keyframe gives back, or its match could not be resumed.
void demand_resumable(const World& world, const Pack& pack);
// Two seconds of random play.
void simulate(const SharedPack& pack, MapId map);
// On a display of its own.
void draw(const SharedPack& pack, const Scene& scene, std::span<const Standing> standings);

}  // namespace fracas::fuzz
