#include "tests/server/content/workshop.hpp"

#include <stdexcept>

#include <stb_image_write.h>

namespace fracas {

std::string png_of(int width, int height) {
  std::string pixels;
  for (int at = 0; at < width * height; ++at) {
    pixels += {static_cast<char>(at % width), static_cast<char>(at / width), 0, '\xff'};
  }
  std::string file;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes),
                                          static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &file, width, height, 4, pixels.data(), 0);
  return file;
}

std::string tmx_with(std::string_view content, std::string_view attributes) {
  return fmt::format(
      R"(<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" {}>)"
      "\n{}\n</map>",
      attributes, content);
}

Workshop::Workshop() {
  write("base/pack.toml", R"(name = "base"
view = [320, 240]
[kinds.player]
role = "player"
hitbox = { rectangle = [-4, -4, 8, 8] }
walk = { speed = 2, jumps = 1 }
[kinds.coin]
role = "item"
hitbox = { circle = 2 }
sprite = { image = "tiles.png", columns = 4 }
[maps.field]
file = "field.tmx"
)");
  write("base/field.tmx", tmx_with(spawn_layer));
  write("base/tiles.png", png_of(64, 32));
}

SharedPack Workshop::extended(std::string_view toml) const {
  write("mod/pack.toml", fmt::format("extends = '../base'\n{}", toml));
  return compiled("mod");
}

std::vector<std::string> Workshop::faults_of(std::string_view toml) const {
  write("mod/pack.toml", fmt::format("extends = '../base'\n{}", toml));
  return faults("mod");
}

SharedPack Workshop::with_map(std::string_view map) const {
  write("base/field.tmx", map);
  return compiled("base");
}

std::vector<std::string> Workshop::faults_of_map(std::string_view map) const {
  write("base/field.tmx", map);
  return faults("base");
}

SharedPack Workshop::compiled(const std::string& pack) const {
  const auto chosen = open_pack({.pack = pack, .folder = path()});
  if (!chosen) throw std::runtime_error(chosen.error().message);
  return chosen->pack;
}

std::vector<std::string> Workshop::faults(const std::string& pack,
                                          std::vector<std::string> maps) const {
  std::vector<std::string> lines;
  const auto chosen = compile_pack({pack, std::move(maps), path()});
  const std::string prefix = path().string() + "/";
  for (const Fault& fault : chosen ? Faults{} : chosen.error()) {
    std::string& line = lines.emplace_back(describe(fault));
    for (std::size_t at = 0; (at = line.find(prefix)) != std::string::npos;)
      line.erase(at, prefix.size());
  }
  return lines;
}

}  // namespace fracas
