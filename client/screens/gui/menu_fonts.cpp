#include "client/screens/gui/menu_fonts.hpp"

#include <array>
#include <cmath>

#include "client/screens/gui/texture_id.hpp"
#include "client/screens/gui/theme.hpp"

namespace fracas::screens {
namespace {

constexpr std::array<float, 4> line_heights{16, 20, 30, 48};
constexpr float letters_to_line = 0.86F;
// ImGui aborts on a panel of 65,536 vertices, and a glyph takes four.
constexpr int fullest_panel = 32'768;

}  // namespace

MenuFonts::MenuFonts(ImFontAtlas& fonts) : font_(*fonts.AddFontDefault()) {
  fonts.Flags |= ImFontAtlasFlags_NoBakedLines;
  fonts.Build();
  fonts.SetTexID(id_of(atlas_.texture()));
  const view::Bitmap white{{1, 1}, [](int, int) { return view::Texel{255, 255, 255, 255}; }};
  fonts.TexUvWhitePixel =
      in_texture(view::centre_of(atlas_.add(view::Atlas::Section::symbols, white)->area));
}

void MenuFonts::begin_frame(float scale) {
  scale_ = scale;
  font_.Scale = line_height(TextSize::body) / font_.FontSize;
  lettering_.begin_frame();
}

float MenuFonts::line_height(TextSize size) const {
  return std::round(line_heights.at(index_of(size)) * scale_);
}

float MenuFonts::letter_size(TextSize size) const {
  return std::round(line_height(size) * letters_to_line);
}

void MenuFonts::draw(const view::Stamp& stamp) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (list.VtxBuffer.Size > fullest_panel) return;
  const view::Corners place = view::corners_of(stamp.area);
  const view::Corners source = view::corners_of(stamp.patch.area);
  list.PrimReserve(6, 4);
  list.PrimRectUV({place[0].x, place[0].y}, {place[2].x, place[2].y}, in_texture(source[0]),
                  in_texture(source[2]), packed(stamp.colour));
}

ImVec2 MenuFonts::in_texture(view::Spot texel) const {
  const view::Spot size(atlas_.texture().getSize());
  return {texel.x / size.x, texel.y / size.y};
}

}  // namespace fracas::screens
