// Where packs are, which they extend, and the built-in ones as a menu lists them. None is compiled.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "shared/base/fault.hpp"

namespace fracas {

inline constexpr std::string_view extends_key = "extends";
inline constexpr std::size_t max_extends_depth = 8;
// It is built in, and it is no mode: nothing lists it among them.
inline constexpr std::string_view tutorial_name = "tutorial";

// The pack.toml of the pack with that name, or that path from `folder`, after those of all that it
// extends.
[[nodiscard]] tl::expected<std::vector<std::filesystem::path>, Fault> lineage_of(
    const std::string& pack, const std::filesystem::path& folder);

struct ListedMap {
  std::string name;  // for `--map`
  std::string title;
};

struct BuiltInPack {
  std::string name;  // for `--pack`
  std::string title;
  std::string summary;
  std::filesystem::path picture;  // an image file; empty if the pack has none
  std::vector<ListedMap> maps;
  bool cooperative = false;
};

// The modes, in order of name.
[[nodiscard]] std::vector<BuiltInPack> built_in_packs();

}  // namespace fracas
