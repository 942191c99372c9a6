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

Bitmap dilated(const Bitmap& silhouette, int radius) {
  const sf::Vector2i margin{radius, radius};
  const sf::Vector2i size = silhouette.size();
  const Bitmap brush{margin * 2 + sf::Vector2i(1, 1), [&](int x, int y) {
                       const double inside = radius + 1 - std::hypot(x - radius, y - radius);
                       return Texel{static_cast<std::uint8_t>(255 * std::clamp(inside, 0.0, 1.0))};
                     }};
  Bitmap result(size + margin * 2);
  const auto stamp = [&](sf::Vector2i corner, int alpha, int from, int to) {
    for (int y = from; y <= to; ++y) {
      for (int x = from; x <= to; ++x) {
        Texel& texel = result[corner + sf::Vector2i(x, y)];
        texel.fill(std::max(texel[3], static_cast<std::uint8_t>(alpha * brush.at(x, y)[0] / 255)));
      }
    }
  };
  const auto is_solid = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < size.x && y < size.y && silhouette.at(x, y)[3] == 255;
  };
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const int alpha = silhouette.at(x, y)[3];
      if (alpha == 0) continue;
      // Only the edge needs the whole brush.
      const bool is_within =
          is_solid(x - 1, y) && is_solid(x + 1, y) && is_solid(x, y - 1) && is_solid(x, y + 1);
      stamp({x, y}, alpha, is_within ? radius : 0, is_within ? radius : 2 * radius);
    }
  }
  return result;
}

}  // namespace fracas::view
