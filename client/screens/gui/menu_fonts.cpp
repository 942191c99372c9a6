#include "client/screens/gui/menu_fonts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/base/diagnostics.hpp"
#include "shared/base/text.hpp"

namespace fracas::screens {
namespace {

constexpr std::array<float, 4> line_heights{16, 20, 30, 48};
// As shares of a line's height.
constexpr float letter_size = 0.86F;
constexpr float ascent = 0.8F;
// ImGui draws these by itself: for a missing glyph, and for a password.
constexpr std::string_view essentials = " ?*";

ImVec2 in_texture(const view::Patch& patch, float across, float down) {
  if (!patch.texture) return {};
  const view::Spot size(patch.texture->getSize());
  return {(patch.area.left + across * patch.area.width) / size.x,
          (patch.area.top + down * patch.area.height) / size.y};
}

}  // namespace

MenuFonts::MenuFonts(ImFontAtlas& fonts) : fonts_(fonts) {
  fonts.Flags |= ImFontAtlasFlags_NoBakedLines;
  for (std::size_t size = 0; size < line_heights.size(); ++size) fonts.AddFontDefault();
  fonts.Build();
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui holds a texture's number as a pointer
  fonts.SetTexID(reinterpret_cast<ImTextureID>(std::uintptr_t{atlas_.texture().getNativeHandle()}));
  const view::Bitmap white{{1, 1}, [](int, int) { return view::Texel{255, 255, 255, 255}; }};
  fonts.TexUvWhitePixel = in_texture(*atlas_.add(view::Atlas::Section::symbols, white), 0.5F, 0.5F);
}

void MenuFonts::begin_frame(float scale) {
  if (std::exchange(scale_, scale) == scale && !glyphs_.is_full()) return;
  glyphs_.clear();
  for (std::size_t size = 0; ImFont * font : fonts_.Fonts) {
    font->Glyphs.clear();
    font->IndexLookup.clear();
    font->FontSize = std::round(line_heights[size] * scale);
    font_for(static_cast<TextSize>(size++), essentials);
  }
  ImGui::GetIO().FontDefault = font_for(TextSize::body, "");
}

ImFont* MenuFonts::font_for(TextSize size, std::string_view text) {
  ImFont& font = *fonts_.Fonts[static_cast<int>(size)];
  std::u32string lacking = to_utf32(text);
  for (char32_t& character : lacking) {
    if (character > IM_UNICODE_CODEPOINT_MAX) character = IM_UNICODE_CODEPOINT_INVALID;
  }
  std::erase_if(lacking, [&](char32_t character) {
    return character < ' ' || font.FindGlyphNoFallback(static_cast<ImWchar>(character));
  });
  std::ranges::sort(lacking);
  lacking.erase(std::ranges::unique(lacking).begin(), lacking.end());
  for (const char32_t character : lacking) {
    if (glyphs_.is_full()) break;
    const auto& [patch, corner, advance] =
        glyphs_.glyph_of(character, static_cast<int>(std::lround(font.FontSize * letter_size)));
    const float top = corner.y + std::round(font.FontSize * ascent);
    const ImVec2 from = in_texture(patch, 0, 0);
    const ImVec2 to = in_texture(patch, 1, 1);
    font.AddGlyph(nullptr, static_cast<ImWchar>(character), corner.x, top,
                  corner.x + patch.area.width, top + patch.area.height, from.x, from.y, to.x, to.y,
                  advance);
    if (character > 0xff && patch.texture)
      diagnostic(Severity::debug, {}, "drawing the glyph for U+{:04X}", std::uint32_t{character});
  }
  if (font.DirtyLookupTables) font.BuildLookupTable();
  return &font;
}

}  // namespace fracas::screens
