// pack.toml, read by reflection: its keys are the fields of `proto::Pack`.
#pragma once

#include <string_view>

#include "server/content/draft.hpp"
#include "shared/toml/toml.hpp"

namespace fracas {

// The two keys that are no fields.
inline constexpr std::string_view map_file_key = "file";

// Keys and entries of lists, in a pack and those that it extends. The place of each is kept.
inline constexpr std::size_t max_pack_values = 200'000;

// Writes one file over what the draft has: tables are merged, all else is replaced, and `false`
// takes a table away. Images and sounds stay as the paths that were written.
void apply_pack_toml(const toml::table& table, Draft& draft);

}  // namespace fracas
