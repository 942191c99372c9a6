// Compiles a Tiled map into a pack: its terrain, its objects, and what is drawn of it.
#pragma once

#include <filesystem>

#include "server/content/draft.hpp"
#include "server/content/media_library.hpp"

namespace fracas {

// Fills the map's layout. `from` is where the file was named.
void lay_out(const std::filesystem::path& file, const Place& from, proto::Map& map, Draft& draft,
             MediaLibrary& library, Sources& sources);

}  // namespace fracas
