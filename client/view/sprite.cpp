#include "client/view/sprite.hpp"

#include "client/view/palette.hpp"

namespace fracas::view {

Corners corners_of(const Sheet& sheet, const Placement& placement) {
  const Spot size = spot_of(sheet.frame_size);
  return corners_around(placement.centre, {size.x * placement.scale.x, size.y * placement.scale.y},
                        placement.radians);
}

void draw_sprite(Painter& painter, const Sheet& sheet, const Placement& placement) {
  const Corners corners = corners_of(sheet, placement);
  painter.piece(sheet.frame_of(sheet.tinted, placement.frame), corners,
                faded(placement.tint, placement.opacity));
  painter.piece(sheet.frame_of(sheet.image, placement.frame), corners,
                faded(sf::Color::White, placement.opacity));
}

void draw_silhouette(Painter& painter, const Sheet& sheet, const Placement& placement,
                     sf::Color colour) {
  for (const Piece& whole : {sheet.tinted, sheet.image}) {
    painter.piece(sheet.frame_of(whole, placement.frame), corners_of(sheet, placement), colour,
                  Finish::silhouette);
  }
}

void draw_rim(Painter& painter, const Sheet& sheet, const Placement& placement, double width,
              sf::Color colour) {
  const Piece piece = sheet.frame_of(sheet.image, placement.frame);
  if (piece.empty()) return;
  const Spot scale = placement.scale;
  const Spot size{static_cast<float>(sheet.frame_size.x) * scale.x,
                  static_cast<float>(sheet.frame_size.y) * scale.y};
  const TextureCache::Rim rim =
      painter.textures().rim_of(piece, std::abs(size.x), width / sheet.frame_size.x);
  painter.canvas().add(
      rim.patch,
      corners_around(placement.centre, {size.x * rim.growth.x, size.y * rim.growth.y},
                     placement.radians),
      colour);
}

}  // namespace fracas::view
