#include "server/content/media_library.hpp"

#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {

Result<> MediaLibrary::reserve(std::size_t bytes) {
  if (bytes > max_unpacked_bytes - unpacked_bytes_) {
    return fail("the pack's images, sounds and maps unpack to more than the limit of {} bytes",
                max_unpacked_bytes);
  }
  unpacked_bytes_ += bytes;
  return {};
}

Result<const proto::Image*> MediaLibrary::add_image(const std::filesystem::path& file,
                                                    std::optional<std::uint32_t> clear) {
  const auto [entry, is_new] = images_.try_emplace({file.string(), clear});
  if (is_new) entry->second = decode_image(file, clear);
  return entry->second;
}

Result<const proto::Sound*> MediaLibrary::add_sound(const std::filesystem::path& file) {
  const auto [entry, is_new] = sounds_.try_emplace(file.string());
  if (is_new) entry->second = decode_sound(file);
  return entry->second;
}

Result<ImageSize> MediaLibrary::measure_image(const std::filesystem::path& file) {
  const auto [entry, is_new] = sizes_.try_emplace(file.string());
  if (is_new) {
    entry->second = sources_->read(file).and_then(
        [&](const std::string& bytes) { return size_of_image(bytes, file); });
  }
  return entry->second;
}

Result<const proto::Image*> MediaLibrary::decode_image(const std::filesystem::path& file,
                                                       std::optional<std::uint32_t> clear) {
  const auto bytes = sources_->read(file);
  if (!bytes) return fail(bytes.error());
  const auto size = size_of_image(*bytes, file);
  if (!size) return fail(size.error());
  if (const auto room = reserve(size->bytes()); !room) return fail(room.error());
  auto decoded = image_from(*bytes, file, clear);
  if (!decoded) return fail(decoded.error());
  proto::Image& image = *pack_->add_images() = std::move(*decoded);
  image.set_name(unused_name(file));
  return &image;
}

Result<const proto::Sound*> MediaLibrary::decode_sound(const std::filesystem::path& file) {
  const auto bytes = sources_->read(file);
  if (!bytes) return fail(bytes.error());
  const auto decoded = decode_samples(*bytes, file);
  if (!decoded) return fail(decoded.error());
  if (const auto room = reserve(2 * decoded->samples.size()); !room) return fail(room.error());
  proto::Sound& sound = *pack_->add_samples() = sound_from(*bytes, *decoded);
  sound.set_name(unused_name(file));
  return &sound;
}

std::string MediaLibrary::unused_name(const std::filesystem::path& file) {
  const std::string plain = printable(file.filename().string());
  std::string name = plain;
  for (int twin = 2; !names_.insert(name).second; ++twin)
    name = fmt::format("{} ({})", plain, twin);
  return name;
}

}  // namespace fracas
