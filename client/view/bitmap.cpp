#include "client/view/bitmap.hpp"

#include <algorithm>
#include <cassert>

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

}  // namespace fracas::view
