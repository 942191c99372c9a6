#include "client/view/rectangle_packer.hpp"

#include <algorithm>

namespace fracas::view {

std::optional<sf::Vector2i> RectanglePacker::place(sf::Vector2i size) {
  // Heights come in steps, so that near sizes share a shelf.
  constexpr int step = 8;
  const int height = (size.y + step - 1) / step * step;
  auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& each) {
    return each.height >= height && each.height <= height + height / 4 &&
           each.used + size.x <= area_.width;
  });
  if (shelf == shelves_.end()) {
    const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
    if (top + height > area_.height || size.x > area_.width) return std::nullopt;
    shelf = shelves_.insert(shelves_.end(), {.top = top, .height = height});
  }
  const sf::Vector2i corner{area_.left + shelf->used, area_.top + shelf->top};
  shelf->used += size.x;
  return corner;
}

}  // namespace fracas::view
