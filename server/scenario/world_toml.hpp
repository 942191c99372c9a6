// A scenario's `[world]`: a whole world as TOML, under the names that its fields have in a
// keyframe. Kinds and skills go by name and lengths are pixels, so that it can be read, edited, and
// played under a changed pack. A field that has its default is left out.
#pragma once

#include <optional>
#include <string>

#include "shared/sim/world.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {

[[nodiscard]] std::string write_world(const World& world, const Pack& pack);

// What it gives is safe to step.
[[nodiscard]] std::optional<World> read_world(const TomlReader& keys, const Pack& pack, MapId map);

}  // namespace fracas
