#include "shared/pack/media.hpp"

#include <bit>
#include <cstring>

#include "proto/art.pb.h"
#include "proto/map.pb.h"
#include "shared/base/compress.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

template <typename Number>
std::vector<Number> unpack_numbers(const std::string& frame) {
  static_assert(std::endian::native == std::endian::little);
  const std::string bytes = decompress(frame, max_unpacked_bytes).value();
  std::vector<Number> numbers(bytes.size() / sizeof(Number));
  std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(Number));
  return numbers;
}

}  // namespace

std::string unpack_image(const proto::Image& image) {
  return decompress(image.rgba(), max_unpacked_bytes).value();
}

std::vector<std::int16_t> unpack_sound(const proto::Sound& sound) {
  return unpack_numbers<std::int16_t>(sound.pcm());
}

std::vector<std::uint32_t> unpack_cells(const proto::Layer& layer) {
  if (layer.cells().empty()) return {};
  return unpack_numbers<std::uint32_t>(layer.cells());
}

}  // namespace fracas
