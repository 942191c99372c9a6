// The built-in packs, as a menu or a help text lists them, without compiling any.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fracas {

inline constexpr int max_extends_depth = 8;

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

// In order of name.
[[nodiscard]] std::vector<BuiltInPack> built_in_packs();

}  // namespace fracas
