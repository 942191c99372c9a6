#include "client/screens/gui/portrait.hpp"

#include "client/screens/client.hpp"
#include "client/screens/gui/texture_id.hpp"
#include "client/view/sprite.hpp"

namespace fracas::screens {
namespace {

void draw_layer(Client& client, const view::Cutout& cutout, const view::Piece& whole,
                sf::Color colour) {
  if (whole.empty()) return;
  const sf::Texture& picture = client.picture(view::file_of_own_image(whole.image));
  const sf::Vector2f size{picture.getSize()};
  if (size.x == 0) return;
  const view::Corners to = view::corners_of(*cutout.sheet, cutout.placement);
  const view::Corners from =
      view::corners_of(sf::FloatRect(cutout.sheet->frame_of(whole, cutout.placement.frame).area));
  const auto at = [&](std::size_t corner) { return ImVec2{to[corner].x, to[corner].y}; };
  const auto uv = [&](std::size_t corner) {
    return ImVec2{from[corner].x / size.x, from[corner].y / size.y};
  };
  ImGui::GetWindowDrawList()->AddImageQuad(id_of(picture), at(0), at(1), at(2), at(3), uv(0), uv(1),
                                           uv(2), uv(3),
                                           packed(faded(colour, cutout.placement.opacity)));
}

}  // namespace

void draw_portrait(Client& client, Rect area, const Appearance& appearance, sf::Color colour,
                   Pose pose) {
  const sf::FloatRect place{area.min.x, area.min.y, area.width(), area.height()};
  for (const view::Cutout& cutout : view::portrait_of(place, appearance, colour, pose))
    draw_cutout(client, cutout);
}

void draw_cutout(Client& client, const view::Cutout& cutout) {
  draw_layer(client, cutout, cutout.sheet->tinted, cutout.placement.tint);
  draw_layer(client, cutout, cutout.sheet->image, sf::Color::White);
}

}  // namespace fracas::screens
