#include "client/view/typeface.hpp"

#include <algorithm>
#include <cmath>

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftstroke.h>
#include <raqm.h>
#include <utf8proc.h>

#include "client/view/fonts.hpp"
#include "shared/base/characters.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/text.hpp"

namespace fracas::view {
namespace {

// FreeType counts in 64ths of a pixel.
constexpr float freetype_pixel = 64;
// Text is shaped once for all sizes, at one that is large enough to round nothing away.
constexpr int shaping_size = 256;

// ---- Shaping ----

// A text, ready for the shaper. Each list has an entry for each code point.
struct Itemised {
  std::vector<std::uint32_t> points;
  std::vector<std::size_t> sources;
  std::vector<std::uint16_t> fonts;
};

int bidi_class_of(std::uint32_t point) {
  return utf8proc_get_property(static_cast<utf8proc_int32_t>(point))->bidi_class;
}

bool runs_rightward(std::uint32_t point) { return bidi_class_of(point) == UTF8PROC_BIDI_CLASS_L; }

// Raqm doesn't tell directions. A letter has its own, and a sign has that of its neighbours.
bool runs_leftward(std::span<const raqm_glyph_t> glyphs, std::size_t place, std::uint32_t point) {
  const int type = bidi_class_of(point);
  if (type == UTF8PROC_BIDI_CLASS_R || type == UTF8PROC_BIDI_CLASS_AL) return true;
  if (type == UTF8PROC_BIDI_CLASS_L || type == UTF8PROC_BIDI_CLASS_EN ||
      type == UTF8PROC_BIDI_CLASS_AN) {
    return false;
  }
  return place + 1 < glyphs.size() && glyphs[place + 1].cluster < glyphs[place].cluster;
}

// A font of pictures has one size, and they are scaled afterward.
bool set_size(FT_Face face, int size) {
  return (FT_IS_SCALABLE(face) ? FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(size))
                               : FT_Select_Size(face, 0)) == 0;
}

// ---- Rendering ----

Bitmap bitmap_of(const FT_Bitmap& coverage, Alpha blend) {
  return {{static_cast<int>(coverage.width), static_cast<int>(coverage.rows)}, [&](int x, int y) {
            const std::uint8_t alpha = coverage.buffer[y * coverage.pitch + x];
            const std::uint8_t white = blend == Alpha::straight ? 255 : alpha;
            return Texel{white, white, white, alpha};
          }};
}

// The mean of a part of a picture, which FreeType holds premultiplied and with blue first.
Texel mean_of(const FT_Bitmap& picture, sf::Vector2i from, sf::Vector2i to, Alpha blend) {
  std::array<int, 4> sums{};
  for (int y = from.y; y < to.y; ++y) {
    const unsigned char* bytes = picture.buffer + y * picture.pitch + from.x * 4;
    for (int x = from.x; x < to.x; ++x) {
      for (int& sum : sums) sum += *bytes++;
    }
  }
  const int count = (to.x - from.x) * (to.y - from.y);
  const auto channel = [&](int sum) {
    return static_cast<std::uint8_t>(blend == Alpha::straight ? 255LL * sum / std::max(sums[3], 1)
                                                              : sum / count);
  };
  return {channel(sums[2]), channel(sums[1]), channel(sums[0]),
          static_cast<std::uint8_t>(sums[3] / count)};
}

GlyphImage scaled_picture(const FT_GlyphSlotRec& glyph, float scale, Alpha blend) {
  const auto scaled = [&](int length) {
    return static_cast<int>(std::lround(static_cast<float>(length) * scale));
  };
  const sf::Vector2i whole(sf::Vector2u{glyph.bitmap.width, glyph.bitmap.rows});
  const sf::Vector2i size{scaled(whole.x), scaled(whole.y)};
  const auto paint = [&](int x, int y) {
    const sf::Vector2i from{x * whole.x / size.x, y * whole.y / size.y};
    const sf::Vector2i to{std::max(from.x + 1, (x + 1) * whole.x / size.x),
                          std::max(from.y + 1, (y + 1) * whole.y / size.y)};
    return mean_of(glyph.bitmap, from, to, blend);
  };
  return {{size, paint}, {scaled(glyph.bitmap_left), -scaled(glyph.bitmap_top)}, true};
}

}  // namespace

struct Typeface::Faces {
  FontChain chain;
  FT_Library library = nullptr;  // owns the faces
  FT_Stroker stroker = nullptr;
  std::vector<FT_Face> opened = std::vector<FT_Face>(chain.files().size());

  // Null if it can't be had at that size.
  FT_Face face_of(std::size_t font, int size) {
    if (font >= opened.size()) return nullptr;
    if (!opened[font]) FT_New_Face(library, chain.files()[font].c_str(), 0, &opened[font]);
    return opened[font] && set_size(opened[font], size) ? opened[font] : nullptr;
  }

  Itemised itemise(std::string_view text) const {
    Itemised items;
    for (const std::string_view character : characters_of(text)) {
      std::u32string points = to_utf32(character);
      if (points.empty()) points = U"\ufffd";
      if (points.front() < U' ' || bidi_class_of(points.front()) == UTF8PROC_BIDI_CLASS_B)
        points = U" ";
      const auto font = static_cast<std::uint16_t>(chain.font_for(points).value_or(0));
      if (font != 0)
        diagnostic(Severity::debug, {}, "drawing the glyph for U+{:04X}", std::uint32_t{points[0]});
      items.points.insert(items.points.end(), points.begin(), points.end());
      items.sources.resize(items.points.size(),
                           static_cast<std::size_t>(character.data() - text.data()));
      items.fonts.resize(items.points.size(), font);
    }
    return items;
  }

  void assign_faces(raqm_t* shaper, std::vector<std::uint16_t>& fonts) {
    for (auto from = fonts.begin(); from != fonts.end();) {
      const auto to = std::find_if(from, fonts.end(), [&](auto font) { return font != *from; });
      if (!face_of(*from, shaping_size)) std::fill(from, to, 0);
      raqm_set_freetype_face_range(shaper, face_of(*from, shaping_size),
                                   static_cast<std::size_t>(from - fonts.begin()),
                                   static_cast<std::size_t>(to - from));
      from = to;
    }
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

ShapedText Typeface::shape(std::string_view text) {
  Itemised items = faces_->itemise(text);
  if (items.points.empty() || !faces_->face_of(0, shaping_size)) return {};
  const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> shaper{raqm_create(), raqm_destroy};
  raqm_set_text(shaper.get(), items.points.data(), items.points.size());
  if (std::ranges::any_of(items.points, runs_rightward))
    raqm_set_par_direction(shaper.get(), RAQM_DIRECTION_LTR);
  raqm_set_freetype_load_flags(shaper.get(), FT_LOAD_NO_HINTING | FT_LOAD_COLOR);
  faces_->assign_faces(shaper.get(), items.fonts);
  if (!raqm_layout(shaper.get())) return {};

  std::size_t count = 0;
  const raqm_glyph_t* first = raqm_get_glyphs(shaper.get(), &count);
  const std::span shaped{first, count};
  std::vector<ShapedGlyph> glyphs;
  glyphs.reserve(count);
  for (const raqm_glyph_t& glyph : shaped) {
    const float em = freetype_pixel * static_cast<float>(glyph.ftface->size->metrics.x_ppem);
    glyphs.push_back(
        {.id = {items.fonts[glyph.cluster], static_cast<std::uint16_t>(glyph.index)},
         .advance = static_cast<float>(glyph.x_advance) / em,
         .offset = sf::Vector2f(sf::Vector2i{glyph.x_offset, -glyph.y_offset}) / em,
         .source = items.sources[glyph.cluster],
         .right_to_left = runs_leftward(shaped, glyphs.size(), items.points[glyph.cluster])});
  }
  return {text, std::move(glyphs)};
}

GlyphImage Typeface::render(GlyphId glyph, int size, float border, Alpha alpha) {
  FT_Face face = faces_->face_of(glyph.font, size);
  if (!face) return {};
  if (FT_HAS_COLOR(face)) {
    if (border > 0 || FT_Load_Glyph(face, glyph.index, FT_LOAD_COLOR | FT_LOAD_RENDER) != 0)
      return {};
    const float scale = static_cast<float>(size) / static_cast<float>(face->size->metrics.x_ppem);
    if (face->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA)
      return scaled_picture(*face->glyph, scale, alpha);
  }

  FT_Glyph outline = nullptr;
  if (FT_Load_Glyph(face, glyph.index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0 ||
      face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || FT_Get_Glyph(face->glyph, &outline) != 0) {
    return {};
  }
  // The fonts for other scripts seldom come in bold.
  const bool is_bold = (face->style_flags & FT_STYLE_FLAG_BOLD) != 0;
  if (!is_bold) border += static_cast<float>(size) / 64;
  if (border > 0) {
    FT_Stroker_Set(faces_->stroker, std::lround(border * freetype_pixel), FT_STROKER_LINECAP_ROUND,
                   FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph_StrokeBorder(&outline, faces_->stroker, /*inside=*/0, /*destroy=*/1);
  }

  GlyphImage image;
  if (FT_Glyph_To_Bitmap(&outline, FT_RENDER_MODE_NORMAL, nullptr, /*destroy=*/1) == 0) {
    const auto* drawn = reinterpret_cast<FT_BitmapGlyph>(outline);
    image = {bitmap_of(drawn->bitmap, alpha), {drawn->left, -drawn->top}};
  }
  FT_Done_Glyph(outline);
  return image;
}

}  // namespace fracas::view
