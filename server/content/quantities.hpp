// Quantities as authors write them, turned into the units that a pack stores.
#pragma once

#include <cstdint>
#include <string_view>

#include "shared/pack/schema.hpp"
#include "shared/toml/toml.hpp"

namespace fracas {

// A number in the field's own unit, or text with another, such as "500 ms". Checks the range.
[[nodiscard]] Result<std::int32_t> read_quantity(const toml::node& node, const Field& field);

// "#rrggbb" or "#rrggbbaa", as 0xRRGGBBAA.
[[nodiscard]] Result<std::uint32_t> read_colour(std::string_view text);

}  // namespace fracas
