#include "client/view/bitmap.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace fracas::view {

Texel Bitmap::at(int x, int y) const {
  assert(!empty());
  return texels_[place_of(std::clamp(x, 0, size_.x - 1), std::clamp(y, 0, size_.y - 1))];
}

Bitmap cropped(const Bitmap& bitmap, sf::IntRect area) {
  return {{area.width, area.height},
          [&](int x, int y) { return bitmap.at(area.left + x, area.top + y); }};
}

Bitmap halved(const Bitmap& bitmap) {
  return {(bitmap.size() + sf::Vector2i(1, 1)) / 2, [&](int x, int y) {
            const std::array four{bitmap.at(2 * x, 2 * y), bitmap.at(2 * x + 1, 2 * y),
                                  bitmap.at(2 * x, 2 * y + 1), bitmap.at(2 * x + 1, 2 * y + 1)};
            Texel mean{};
            for (std::size_t i = 0; i < mean.size(); ++i) {
              mean[i] = static_cast<std::uint8_t>(
                  (four[0][i] + four[1][i] + four[2][i] + four[3][i] + 2) / 4);
            }
            return mean;
          }};
}

Bitmap silhouette_of(const Bitmap& bitmap) {
  return {bitmap.size(), [&](int x, int y) {
            const auto alpha = static_cast<std::uint8_t>(std::max(0, 2 * bitmap.at(x, y)[3] - 255));
            return Texel{alpha, alpha, alpha, alpha};
          }};
}

// Stamps a soft disc on each texel of the edge.
Bitmap dilated(const Bitmap& silhouette, int radius) {
  assert(radius > 0);
  const sf::Vector2i margin{radius, radius};
  const sf::Vector2i size = silhouette.size() + margin * 2;
  const auto place_of = [&](int x, int y) { return std::ptrdiff_t{y} * size.x + x; };
  std::vector<std::pair<std::ptrdiff_t, int>> brush;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const double cover = std::min(radius + 1 - std::hypot(x, y), 1.0);
      if (cover > 0) brush.emplace_back(place_of(x, y), static_cast<int>(256 * cover));
    }
  }
  std::vector<std::uint8_t> before(static_cast<std::size_t>(place_of(0, size.y)));
  for (int y = 0; y < silhouette.size().y; ++y) {
    for (int x = 0; x < silhouette.size().x; ++x)
      before.begin()[place_of(x + radius, y + radius)] = silhouette.at(x, y)[3];
  }
  std::vector<std::uint8_t> after = before;
  for (auto from = before.begin(), to = after.begin(); from != before.end(); ++from, ++to) {
    const int alpha = *from;
    if (alpha == 0 || std::min({from[-1], from[1], from[-size.x], from[size.x]}) >= alpha) continue;
    for (const auto& [offset, cover] : brush)
      to[offset] = std::max(to[offset], static_cast<std::uint8_t>(alpha * cover / 256));
  }
  return {size, [&](int x, int y) {
            const std::uint8_t alpha = after.begin()[place_of(x, y)];
            return Texel{alpha, alpha, alpha, alpha};
          }};
}

}  // namespace fracas::view
