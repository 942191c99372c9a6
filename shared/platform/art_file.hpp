// Where the game's own pictures, sounds and music are, which belong to no pack.
#pragma once

#include <filesystem>
#include <string_view>

#include "shared/platform/folders.hpp"

namespace fracas {

// Such as "logo.png" or "music/menu.ogg".
[[nodiscard]] inline std::filesystem::path art_file(std::string_view name) {
  return built_in_packs_folder().parent_path() / "art" / name;
}

}  // namespace fracas
