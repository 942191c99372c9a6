#include "client/view/atlas.hpp"

namespace fracas::view {
namespace {

constexpr int atlas_side = 4096;
constexpr int top_strip = 1024;
constexpr int symbols_width = 1536;

}  // namespace

Atlas::Atlas(Section last)
    : sections_{RectanglePacker({0, 0, symbols_width, top_strip}),
                RectanglePacker({symbols_width, 0, atlas_side - symbols_width, top_strip}),
                RectanglePacker({0, top_strip, atlas_side, atlas_side - top_strip})} {
  make_texture(texture_, {atlas_side, last == Section::art ? atlas_side : top_strip});
}

std::optional<Patch> Atlas::add(Section section, const Bitmap& bitmap) {
  if (bitmap.empty()) return Patch{};
  const sf::Vector2i border{1, 1};
  const sf::Vector2i size = bitmap.size() + border * 2;
  const auto corner = sections_[index_of(section)].place(size);
  if (!corner) return std::nullopt;
  upload(texture_, cropped(bitmap, {-border, size}), *corner);
  return Patch{&texture_, {Spot(*corner + border), Spot(bitmap.size())}};
}

void Atlas::clear(Section section) { sections_[index_of(section)].clear(); }

void make_texture(sf::Texture& texture, sf::Vector2i size) {
  // If this fails, SFML says why and the texture draws as plain colour.
  texture.create(static_cast<unsigned>(size.x), static_cast<unsigned>(size.y));
  texture.setSmooth(true);
}

void upload(sf::Texture& texture, const Bitmap& bitmap, sf::Vector2i corner) {
  if (texture.getSize().x == 0) return;
  const sf::Vector2u size(bitmap.size());
  texture.update(bitmap.bytes(), size.x, size.y, static_cast<unsigned>(corner.x),
                 static_cast<unsigned>(corner.y));
}

}  // namespace fracas::view
