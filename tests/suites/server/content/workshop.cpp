#include "tests/suites/server/content/workshop.hpp"

#include <openssl/evp.h>
#include <stb_image_write.h>
#include <zlib.h>

#include "tests/support/must.hpp"

namespace fracas {

void append_to_string(void* string, void* bytes, int size) {
  static_cast<std::string*>(string)->append(static_cast<char*>(bytes),
                                            static_cast<std::size_t>(size));
}

std::string png_of(int width, int height) {
  std::string pixels;
  for (int at = 0; at < width * height; ++at) {
    pixels += {static_cast<char>(at % width), static_cast<char>(at / width), 0, '\xff'};
  }
  std::string file;
  stbi_write_png_to_func(append_to_string, &file, width, height, 4, pixels.data(), 0);
  return file;
}

std::string wav_of(const std::vector<std::int16_t>& samples, std::uint32_t channels,
                   std::uint32_t rate) {
  const auto size = static_cast<std::uint32_t>(2 * samples.size());
  const auto word = [](std::uint32_t value) {
    return std::string(reinterpret_cast<const char*>(&value), 4);
  };
  return "RIFF" + word(36 + size) + "WAVEfmt " + word(16) + word(channels << 16U | 1U) +
         word(rate) + word(2 * channels * rate) + word(0x100000U | 2 * channels) + "data" +
         word(size) + std::string(reinterpret_cast<const char*>(samples.data()), size);
}

std::string base64_of(std::string bytes) {
  std::string text(2 * bytes.size() + 4, '\0');
  const int size = EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                                   reinterpret_cast<unsigned char*>(bytes.data()),
                                   static_cast<int>(bytes.size()));
  return text.substr(0, static_cast<std::size_t>(size));
}

std::string deflated(std::string bytes, int window_bits) {
  std::string packed(bytes.size() + 100, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_out = static_cast<uInt>(packed.size())};
  deflateInit2(&stream, 6, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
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

Finished Workshop::checked(std::vector<std::string> environment) const {
  return run_program(capped({built_program("fracas-server"), "check", "--pack", path() / "base"}),
                     std::move(environment));
}

SharedPack Workshop::compiled(const std::string& pack) const {
  return must(open_pack({.pack = pack, .folder = path()})).pack;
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
