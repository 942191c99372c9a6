#include "server/content/media_library.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include <sndfile.h>
#include <stb_image.h>

#include "shared/base/compress.hpp"
#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

using namespace std::string_view_literals;

bool starts_with_any(std::string_view bytes, std::initializer_list<std::string_view> signatures) {
  return std::ranges::any_of(signatures,
                             [&](auto signature) { return bytes.starts_with(signature); });
}

// The decoders also take formats that have no signature, and would pass any file off as one.
bool is_image(std::string_view bytes) {
  return starts_with_any(bytes, {"\x89PNG"sv, "\xff\xd8\xff"sv, "GIF8"sv, "BM"sv});
}

bool is_sound(std::string_view bytes) {
  return starts_with_any(bytes, {"RIFF"sv, "OggS"sv, "fLaC"sv});
}

Result<ImageSize> size_of_image(std::string_view bytes, const std::filesystem::path& file) {
  if (!is_image(bytes)) return fail("{} is not a PNG, JPEG, GIF or BMP image", file.string());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &width, &height, nullptr) == 0) {
    return fail("the image {} is damaged, or far past the limit of {} px a side", file.string(),
                max_image_side);
  }
  const std::int64_t rows = std::abs(std::int64_t{height});  // a BMP's sign gives their order
  if (width < 1 || rows < 1 || std::max<std::int64_t>(width, rows) > max_image_side) {
    return fail("the image {} is {} x {} px, and the limit is {} a side", file.string(), width,
                rows, max_image_side);
  }
  return ImageSize{width, static_cast<std::int32_t>(rows)};
}

void make_transparent(std::span<stbi_uc> rgba, std::uint32_t colour) {
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    if (std::cmp_equal(rgba[at] << 16U | rgba[at + 1] << 8U | rgba[at + 2], colour))
      rgba[at + 3] = 0;
  }
}

// A file in memory, as libsndfile reads one.
struct SoundBytes {
  std::string_view bytes;
  sf_count_t at = 0;

  static SoundBytes& of(void* self) { return *static_cast<SoundBytes*>(self); }
  static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).at; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    if (whence != SEEK_SET) offset += whence == SEEK_CUR ? tell(self) : length(self);
    return of(self).at = std::clamp<sf_count_t>(offset, 0, length(self));
  }
  static sf_count_t read(void* into, sf_count_t count, void* self) {
    const auto copied = static_cast<sf_count_t>(
        of(self).bytes.copy(static_cast<char*>(into), static_cast<std::size_t>(count),
                            static_cast<std::size_t>(tell(self))));
    of(self).at += copied;
    return copied;
  }
};

// Stops just past the limit: a header's count of frames can't be trusted.
std::vector<std::int16_t> read_as_mono(SNDFILE& sound, int channels) {
  constexpr int batch = 1024;
  std::vector<std::int16_t> samples;
  std::vector<float> frames(static_cast<std::size_t>(batch * channels));
  while (samples.size() <= max_sound_samples) {
    const sf_count_t count = sf_readf_float(&sound, frames.data(), batch);
    if (count <= 0) break;
    for (auto frame = frames.begin(); frame != frames.begin() + count * channels;
         frame += channels) {
      const double level = std::accumulate(frame, frame + channels, 0.0) / channels;
      samples.push_back(
          static_cast<std::int16_t>(std::lround(std::clamp(level * 32768, -32768.0, 32767.0))));
    }
  }
  return samples;
}

}  // namespace

std::string compress_for_pack(std::string_view bytes) {
  // A server compiles its packs at each start, so speed counts as much as size.
  constexpr int level = 6;
  return compress(bytes, level);
}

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
  auto [width, height] = *size;
  const auto rgba_size = 4 * static_cast<std::size_t>(width * height);
  if (const auto room = reserve(rgba_size); !room) return fail(room.error());
  const std::unique_ptr<stbi_uc, void (*)(void*)> rgba{
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes->data()),
                            static_cast<int>(bytes->size()), &width, &height, nullptr, 4),
      stbi_image_free};
  if (!rgba) return fail("the image {} is damaged", file.string());
  if (clear) make_transparent({rgba.get(), rgba_size}, *clear);

  proto::Image& image = *pack_->add_images();
  image.set_name(unused_name(file));
  image.set_width(static_cast<std::uint32_t>(width));
  image.set_height(static_cast<std::uint32_t>(height));
  image.set_rgba(compress_for_pack({reinterpret_cast<const char*>(rgba.get()), rgba_size}));
  return &image;
}

Result<const proto::Sound*> MediaLibrary::decode_sound(const std::filesystem::path& file) {
  const auto bytes = sources_->read(file);
  if (!bytes) return fail(bytes.error());
  if (!is_sound(*bytes)) return fail("{} is not a WAV, Ogg or FLAC sound", file.string());
  SoundBytes source{*bytes};
  SF_VIRTUAL_IO access{SoundBytes::length, SoundBytes::seek, SoundBytes::read, nullptr,
                       SoundBytes::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> decoder{
      sf_open_virtual(&access, SFM_READ, &info, &source), sf_close};
  if (!decoder) return fail("the sound {} is damaged: {}", file.string(), sf_strerror(nullptr));
  if (std::cmp_less(info.samplerate, min_sample_rate) ||
      std::cmp_greater(info.samplerate, max_sample_rate)) {
    return fail("the sound {} has a sample rate of {} Hz, which must be from {} to {}",
                file.string(), info.samplerate, min_sample_rate, max_sample_rate);
  }
  const std::vector<std::int16_t> samples = read_as_mono(*decoder, info.channels);
  if (samples.empty() || samples.size() > max_sound_samples) {
    return fail("the sound {} must have from 1 to {} samples", file.string(), max_sound_samples);
  }
  const std::string_view pcm{reinterpret_cast<const char*>(samples.data()), 2 * samples.size()};
  if (const auto room = reserve(pcm.size()); !room) return fail(room.error());

  proto::Sound& sound = *pack_->add_samples();
  sound.set_name(unused_name(file));
  sound.set_sample_rate(static_cast<std::uint32_t>(info.samplerate));
  sound.set_pcm(compress_for_pack(pcm));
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
