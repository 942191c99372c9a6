// One texture for sprites, tiles, symbols and glyphs, so that they all share a draw call.
#pragma once

#include <optional>

#include <SFML/Graphics/Texture.hpp>

#include "client/view/bitmap.hpp"
#include "client/view/canvas.hpp"
#include "client/view/rectangle_packer.hpp"

namespace fracas::view {

class Atlas {
 public:
  // Each has its own room, so that none can crowd out another.
  enum class Section { symbols, glyphs, art };

  // Without room for art it takes a quarter of the memory.
  explicit Atlas(Section last = Section::art);

  const sf::Texture& texture() const { return texture_; }

  // Nothing if the section is full. The bitmap's edge is repeated around it, so that smooth scaling
  // never shows a neighbour and tiles meet without seams.
  [[nodiscard]] std::optional<Patch> add(Section section, const Bitmap& bitmap);
  // Its patches must not be drawn again.
  void clear(Section section);

 private:
  sf::Texture texture_;
  std::array<RectanglePacker, 3> sections_;
};

// A smooth texture, for the atlas or for what is too large for it.
void make_texture(sf::Texture& texture, sf::Vector2i size);
void upload(sf::Texture& texture, const Bitmap& bitmap, sf::Vector2i corner);

}  // namespace fracas::view
