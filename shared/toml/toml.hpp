// TOML files that people wrote, read under limits. Include this from .cpp files only: it is heavy.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <toml++/toml.h>

#include "shared/base/fault.hpp"

namespace fracas {

inline constexpr std::size_t max_toml_bytes = 4 << 20;
inline constexpr int max_toml_depth = 16;

// Each key and value of the result knows its file and line. A copy of one forgets them.
[[nodiscard]] tl::expected<toml::table, Fault> read_toml(const std::filesystem::path& file);
[[nodiscard]] tl::expected<toml::table, Fault> parse_toml(std::string_view text,
                                                          const std::filesystem::path& file);

// For example `Fault{place_of(node.source()), "port must be a number"}`.
[[nodiscard]] Place place_of(const toml::source_region& source);

// A table itself goes in order of key.
[[nodiscard]] std::vector<std::pair<std::string, const toml::node*>> in_written_order(
    const toml::table& table);

// For a message: `the text "x"`, `5`, `a list` and so on.
[[nodiscard]] std::string in_words(const toml::node& node);

}  // namespace fracas
