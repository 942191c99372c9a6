// A small sound pack in a scratch folder, for tests to change and compile.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "proto/pack.pb.h"
#include "server/content/packs.hpp"
#include "tests/support/long_text.hpp"
#include "tests/support/process.hpp"

namespace fracas {

// Each pixel is opaque, with its x as red and its y as green.
[[nodiscard]] std::string png_of(int width, int height);

// For the writers of stb.
void append_to_string(void* string, void* bytes, int size);
[[nodiscard]] std::string wav_of(const std::vector<std::int16_t>& samples,
                                 std::uint32_t channels = 2, std::uint32_t rate = 8000);

[[nodiscard]] std::string base64_of(std::string bytes);
[[nodiscard]] std::string deflated(std::string bytes, int window_bits);

// 4 x 3 cells of 16 px. Its root is on line 1, and `content` starts on line 2.
[[nodiscard]] std::string tmx_with(std::string_view content, std::string_view attributes = "");

// The tiles 1 to 8, cut from tiles.png in two rows.
inline constexpr std::string_view plain_tileset =
    R"(<tileset firstgid="1" name="plain" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>)";
inline constexpr std::string_view spawn_layer =
    R"(<objectgroup><object type="spawn" x="8" y="8"/></objectgroup>)";

class Workshop : public ScratchFolder {
 public:
  // Writes base/pack.toml, with the kinds `player` and `coin` and the map base/field.tmx.
  Workshop();

  // Of a pack that extends the base. `toml` starts on line 2 of mod/pack.toml.
  SharedPack extended(std::string_view toml) const;
  std::vector<std::string> faults_of(std::string_view toml) const;

  // Of the base, once its map is replaced.
  SharedPack with_map(std::string_view map) const;
  std::vector<std::string> faults_of_map(std::string_view map) const;

  // What the real server says of the base, under a cap on memory and time.
  Finished checked(std::vector<std::string> environment = {}) const;

  // Throws if it has faults.
  SharedPack compiled(const std::string& pack) const;
  // With paths that start inside this folder.
  std::vector<std::string> faults(const std::string& pack,
                                  std::vector<std::string> maps = {}) const;
};

}  // namespace fracas
