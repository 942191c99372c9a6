// The files that a pack may draw on. All that it reads goes to clients, so it is kept to its own
// folders: a stranger's pack can't send them the operator's pictures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas {

// Of one map, tileset, image or sound; and of all that a pack reads.
inline constexpr std::size_t max_source_bytes = 64 << 20;
inline constexpr std::size_t max_total_source_bytes = 512 << 20;
// In all layers of all maps, hidden ones too.
inline constexpr std::int64_t max_total_cells = 128 << 20;

// Where a path leads that was written in a file.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& file,
                                              std::string written);

class Sources {
 public:
  // Opens a folder and all below it to `read`.
  void allow(const std::filesystem::path& folder);
  // The same for the folder of a pack.toml, which the caller reads by itself.
  void allow_pack(const std::filesystem::path& pack_file);
  // Tiled's projects keep tilesets and images in folders beside that of the maps, so this opens the
  // parent of the map's folder. The user's home is no project, nor is a folder above it.
  void allow_project_of(const std::filesystem::path& map);

  [[nodiscard]] Result<std::string> read(const std::filesystem::path& file);
  // Counts cells before they are unpacked. False once they are past the limit.
  [[nodiscard]] bool take_cells(std::int64_t count) { return (cells_ += count) <= max_total_cells; }
  // All that the pack was made from, but for those of the built-in packs.
  const std::set<std::string>& files() const { return files_; }

 private:
  void note_use(const std::filesystem::path& file);

  std::set<std::string> files_;
  std::vector<std::filesystem::path> folders_;
  std::size_t bytes_read_ = 0;
  std::int64_t cells_ = 0;
};

}  // namespace fracas
