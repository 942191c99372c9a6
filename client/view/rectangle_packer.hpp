// Finds room for rectangles in an area, in rows of like height.
#pragma once

#include <optional>
#include <vector>

#include <SFML/Graphics/Rect.hpp>

namespace fracas::view {

class RectanglePacker {
 public:
  explicit RectanglePacker(sf::IntRect area) : area_(area) {}

  // The top left corner of a free place. Nothing if there is no room.
  [[nodiscard]] std::optional<sf::Vector2i> place(sf::Vector2i size);
  void clear() { shelves_.clear(); }

 private:
  struct Shelf {
    int top = 0;
    int height = 0;
    int used = 0;
  };

  sf::IntRect area_;
  std::vector<Shelf> shelves_;
};

}  // namespace fracas::view
