// Images in memory, and what is done to them on the way into a texture.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <SFML/Graphics/Rect.hpp>

namespace fracas::view {

// Red, green and blue already multiplied by alpha, then alpha. So smooth scaling adds no fringe,
// and one blend mode serves both paint and light.
using Texel = std::array<std::uint8_t, 4>;

class Bitmap {
 public:
  Bitmap() = default;
  // Clear all over.
  explicit Bitmap(sf::Vector2i size)
      : size_(size), texels_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)) {}

  // Takes each texel from `paint(x, y)`.
  template <typename Paint>
  Bitmap(sf::Vector2i size, Paint paint) : Bitmap(size) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) texels_[place_of(x, y)] = paint(x, y);
    }
  }

  sf::Vector2i size() const { return size_; }
  bool empty() const { return texels_.empty(); }
  const std::uint8_t* bytes() const {
    return reinterpret_cast<const std::uint8_t*>(texels_.data());
  }
  // Outside the image, the nearest texel inside it.
  Texel at(int x, int y) const;

 private:
  std::size_t place_of(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) +
           static_cast<std::size_t>(x);
  }

  sf::Vector2i size_;
  std::vector<Texel> texels_;
};

[[nodiscard]] constexpr Texel premultiplied(Texel straight) {
  const auto dim = [&](std::uint8_t channel) {
    return static_cast<std::uint8_t>((channel * straight[3] + 127) / 255);
  };
  return {dim(straight[0]), dim(straight[1]), dim(straight[2]), straight[3]};
}

// Where `area` reaches past the image, the edge repeats.
[[nodiscard]] Bitmap cropped(const Bitmap& bitmap, sf::IntRect area);
[[nodiscard]] Bitmap halved(const Bitmap& bitmap);
// The same outline, all white. Faint parts, such as a shadow, are left out.
[[nodiscard]] Bitmap silhouette_of(const Bitmap& bitmap);
// A silhouette that reaches so many texels further, in an image that is as much larger on each
// side.
[[nodiscard]] Bitmap dilated(const Bitmap& silhouette, int radius);

}  // namespace fracas::view
