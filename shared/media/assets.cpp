#include "shared/media/assets.hpp"

#include "shared/base/compress.hpp"
#include "shared/base/digest.hpp"
#include "shared/media/image_file.hpp"

namespace fracas {

std::string compress_for_pack(std::string_view bytes) {
  // A server compiles its packs at each start, so speed counts as much as size.
  constexpr int level = 6;
  return compress(bytes, level);
}

Result<proto::Image> image_from(std::string_view bytes, const std::filesystem::path& file,
                                std::optional<std::uint32_t> clear) {
  const auto size = size_of_image(bytes, file);
  if (!size) return fail(size.error());
  const auto rgba = decode_pixels(bytes, file, clear);
  if (!rgba) return fail(rgba.error());
  proto::Image image;
  image.set_width(static_cast<std::uint32_t>(size->width));
  image.set_height(static_cast<std::uint32_t>(size->height));
  image.set_rgba(compress_for_pack(*rgba));
  const Digest source = sha256(bytes);
  if (!clear) image.set_source(source.data(), source.size());
  return image;
}

proto::Sound sound_from(std::string_view bytes, const MonoSound& decoded) {
  const auto& [rate, samples] = decoded;
  proto::Sound sound;
  sound.set_sample_rate(rate);
  sound.set_pcm(
      compress_for_pack({reinterpret_cast<const char*>(samples.data()), 2 * samples.size()}));
  const Digest source = sha256(bytes);
  sound.set_source(source.data(), source.size());
  return sound;
}

}  // namespace fracas
