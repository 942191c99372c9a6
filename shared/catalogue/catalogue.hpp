// The built-in packs, as a menu or a help text lists them, without compiling any.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fracas {

struct BuiltInPack {
  std::string name;  // for `--pack`
  std::string title;
  std::string summary;
  std::filesystem::path picture;  // an image file; empty if the pack has none
  std::vector<std::string> maps;  // for `--map`, in order of name
};

// In order of name.
[[nodiscard]] std::vector<BuiltInPack> built_in_packs();

}  // namespace fracas
