#include "shared/media/image_file.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

// The most that the decoder may ask for at once. It would inflate a PNG's data whatever its length.
thread_local std::size_t largest_image_block = 0;

// Zeroed, because an image that lacks data shows whatever the memory held, and goes to every
// client.
void* grow_image_block(void* block, std::size_t old_size, std::size_t size) {
  void* grown = size <= largest_image_block ? std::calloc(size, 1) : nullptr;
  if (!grown || !block) return grown;
  std::memcpy(grown, block, std::min(old_size, size));
  std::free(block);
  return grown;
}

}  // namespace
}  // namespace fracas

// The library's shared build has neither those hooks nor a choice of formats.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_MALLOC(size) fracas::grow_image_block(nullptr, 0, size)
#define STBI_REALLOC_SIZED fracas::grow_image_block
#define STBI_FREE std::free
#include <stb_image.h>

namespace fracas {
namespace {

constexpr std::size_t room_for_decoder = 1 << 20;
constexpr std::string_view jpeg_signature = "\xff\xd8\xff";

bool is_image(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") || bytes.starts_with(jpeg_signature) ||
         bytes.starts_with("GIF8") || bytes.starts_with("BM");
}

bool has_too_many_scans(std::string_view jpeg) {
  std::size_t at = 0;
  for (int scans = 0; scans <= max_jpeg_scans; ++scans) {
    at = jpeg.find("\xff\xda", at + 1);
    if (at == std::string_view::npos) return false;
  }
  return true;
}

void make_transparent(std::span<stbi_uc> rgba, std::uint32_t colour) {
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    if (std::cmp_equal(rgba[at] << 16U | rgba[at + 1] << 8U | rgba[at + 2], colour))
      rgba[at + 3] = 0;
  }
}

}  // namespace

Result<ImageSize> size_of_image(std::string_view bytes, const std::filesystem::path& file) {
  if (!is_image(bytes)) return fail("{} is not a PNG, JPEG, GIF or BMP image", file.string());
  int width = 0;
  int height = 0;
  largest_image_block = room_for_decoder;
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

Result<std::string> decode_pixels(std::string_view bytes, const std::filesystem::path& file,
                                  std::optional<std::uint32_t> clear) {
  const auto size = size_of_image(bytes, file);
  if (!size) return fail(size.error());
  if (bytes.starts_with(jpeg_signature) && has_too_many_scans(bytes)) {
    return fail("the image {} has more than the limit of {} scans", file.string(), max_jpeg_scans);
  }
  // A channel may have 16 bits, and the decoder's buffers grow by doubling.
  largest_image_block = room_for_decoder + 2 * std::max(bytes.size(), 2 * size->bytes());
  ImageSize decoded;
  const std::unique_ptr<stbi_uc, void (*)(void*)> rgba{
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &decoded.width, &decoded.height,
                            nullptr, 4),
      stbi_image_free};
  if (!rgba || decoded.bytes() != size->bytes()) {
    return fail("the image {} is damaged, or holds far more than its size calls for",
                file.string());
  }
  if (clear) make_transparent({rgba.get(), size->bytes()}, *clear);
  return std::string(reinterpret_cast<const char*>(rgba.get()), size->bytes());
}

}  // namespace fracas
