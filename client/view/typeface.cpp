#include "client/view/typeface.hpp"

#include <cmath>

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftstroke.h>

#include "client/view/fonts.hpp"

namespace fracas::view {
namespace {

// FreeType counts in 64ths of a pixel.
constexpr float freetype_pixel = 64;

Bitmap bitmap_of(const FT_Bitmap& coverage, Alpha blend) {
  return {{static_cast<int>(coverage.width), static_cast<int>(coverage.rows)}, [&](int x, int y) {
            const std::uint8_t alpha = coverage.buffer[y * coverage.pitch + x];
            const std::uint8_t white = blend == Alpha::straight ? 255 : alpha;
            return Texel{white, white, white, alpha};
          }};
}

}  // namespace

struct Typeface::Faces {
  FontChain chain;
  FT_Library library = nullptr;  // owns the faces
  FT_Stroker stroker = nullptr;
  std::vector<FT_Face> opened = std::vector<FT_Face>(chain.files().size());

  FT_Face face_for(char32_t character) {
    if (opened.empty()) return nullptr;
    const std::size_t font = chain.font_for(character).value_or(0);
    if (!opened[font]) FT_New_Face(library, chain.files()[font].c_str(), 0, &opened[font]);
    return opened[font];
  }
};

Typeface::Typeface() : faces_(std::make_unique<Faces>()) {
  FT_Init_FreeType(&faces_->library);
  FT_Stroker_New(faces_->library, &faces_->stroker);
}

Typeface::~Typeface() {
  FT_Stroker_Done(faces_->stroker);
  FT_Done_FreeType(faces_->library);
}

GlyphImage Typeface::render(char32_t character, int size, float border, Alpha alpha) {
  FT_Face face = faces_->face_for(character);
  FT_Glyph glyph = nullptr;
  if (!face || FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(size)) != 0 ||
      FT_Load_Char(face, character, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
    return {};
  }
  // The fonts for other scripts seldom come in bold.
  const bool is_bold = (face->style_flags & FT_STYLE_FLAG_BOLD) != 0;
  if (!is_bold) border += static_cast<float>(size) / 64;
  if (FT_Get_Glyph(face->glyph, &glyph) != 0) return {};
  if (border > 0) {
    FT_Stroker_Set(faces_->stroker, std::lround(border * freetype_pixel), FT_STROKER_LINECAP_ROUND,
                   FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph_StrokeBorder(&glyph, faces_->stroker, /*inside=*/0, /*destroy=*/1);
  }

  GlyphImage image{.advance = static_cast<float>(face->glyph->advance.x) / freetype_pixel};
  if (FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, nullptr, /*destroy=*/1) == 0) {
    const auto* drawn = reinterpret_cast<FT_BitmapGlyph>(glyph);
    image.bitmap = bitmap_of(drawn->bitmap, alpha);
    image.corner = {drawn->left, -drawn->top};
  }
  FT_Done_Glyph(glyph);
  return image;
}

}  // namespace fracas::view
