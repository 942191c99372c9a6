#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/view/fonts.hpp"
#include "client/view/shape_cache.hpp"
#include "client/view/wording.hpp"
#include "shared/base/characters.hpp"
#include "shared/base/text.hpp"
#include "shared/sim/random.hpp"

namespace fracas::view {
namespace {

using testing::ElementsAre;

constexpr int text_size = 20;

class Shaping : public testing::Test {
 protected:
  std::vector<GlyphId> glyphs_of(std::string_view text) {
    std::vector<GlyphId> ids;
    const ShapedText shaped = typeface.shape(text);
    for (const ShapedGlyph& glyph : shaped.glyphs()) {
      if (glyph.advance > 0) ids.push_back(glyph.id);
    }
    return ids;
  }

  // Its characters from left to right. Hebrew comes out as capitals: א is A, ב is B.
  std::string seen(std::string_view text, TextRange part = {}) {
    std::u32string points;
    const ShapedText shaped = typeface.shape(text);
    for (const ShapedGlyph& glyph : shaped.glyphs()) {
      if (glyph.advance == 0 || !part.contains(glyph.source)) continue;
      const char32_t point = to_utf32(text.substr(glyph.source)).front();
      points += point >= U'א' && point <= U'ת' ? point - U'א' + U'A' : point;
    }
    return to_utf8(points);
  }

  std::vector<std::string> wrapped(std::string_view text, std::string_view widest,
                                   std::size_t most = 9) {
    const float width = typeface.shape(widest).width_of({}, text_size);
    std::vector<std::string> lines;
    for (const TextRange line : typeface.shape(text).lines(text_size, width, most))
      lines.push_back(seen(text, line));
    return lines;
  }

  GlyphImage image_of(std::string_view character) {
    return typeface.render(glyphs_of(character).at(0), text_size, 0);
  }

  std::string texels_of(std::string_view character) {
    const Bitmap bitmap = image_of(character).bitmap;
    const auto* bytes = reinterpret_cast<const char*>(bitmap.bytes());
    return {bytes, bytes + bitmap.size().x * bitmap.size().y * 4};
  }

  Typeface typeface;
};

TEST_F(Shaping, EachScriptDrawsAsRealGlyphs) {
  const FontChain chain;
  EXPECT_EQ(chain.font_for(U"A"), 0);
  EXPECT_NE(chain.font_for(U"你"), 0);
  EXPECT_FALSE(chain.font_for(U"\U0010fffd"));

  std::set<std::string> drawn{texels_of("\U0010fffd"), ""};
  for (const std::string_view character : characters_of("A你好あカ한글Жяشא")) {
    EXPECT_GT(typeface.shape(character).width_of({}, text_size), 5);
    EXPECT_TRUE(drawn.insert(texels_of(character)).second) << character;
  }
}

TEST_F(Shaping, HebrewRunsFromRightToLeftWithItsNumbersAndSigns) {
  EXPECT_EQ(seen("אבג דה!"), "!ED CBA");
  EXPECT_EQ(seen("אב 12"), "12 BA");
}

TEST_F(Shaping, ArabicLettersJoinUnlessToldNotTo) {
  // Unicode's presentation forms of beh: final, medial, initial and isolated.
  EXPECT_THAT(glyphs_of("ببب"),
              ElementsAre(glyphs_of("\ufe90")[0], glyphs_of("\ufe92")[0], glyphs_of("\ufe91")[0]));
  EXPECT_THAT(glyphs_of("ب\u200cب"), ElementsAre(glyphs_of("ب")[0], glyphs_of("ب")[0]));
}

TEST_F(Shaping, ARightToLeftNameLeavesTheSentenceInOrder) {
  EXPECT_EQ(seen("אב wins!"), "BA wins!");
  EXPECT_EQ(seen("1. " + isolated("אב")), "1. BA");
  EXPECT_EQ(seen(isolated("אב") + ": " + isolated("3 גד!")), "BA: !DC 3");
  EXPECT_EQ(seen(isolated("אב") + " · " + isolated("גד") + " 5 ms"), "BA · DC 5 ms");
}

TEST_F(Shaping, AnEmojiIsOnePictureInColourHoweverItIsSpelt) {
  std::set<std::string> drawn;
  for (const char* emoji :
       {"😀", "👍", "👍🏽", "👩🏽\u200d🚀", "🇯🇵", "🇧🇷", "❤\ufe0f", "⚡", "1\ufe0f\u20e3", "🏴",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"}) {
    SCOPED_TRACE(emoji);
    EXPECT_EQ(glyphs_of(emoji).size(), 1);
    EXPECT_EQ(glyphs_of(fmt::format("a{}ب", emoji)).size(), 3);
    EXPECT_TRUE(image_of(emoji).in_colour);
    EXPECT_NEAR(image_of(emoji).bitmap.size().y, text_size, 5);
    EXPECT_TRUE(drawn.insert(texels_of(emoji)).second);
  }
  const Bitmap heart = image_of("❤\ufe0f").bitmap;
  const Texel middle = heart.at(heart.size().x / 2, heart.size().y / 2);
  EXPECT_GT(middle[0], 2 * middle[2]) << "it is red";
  for (const char* plain : {"1", "#", "♥", "©", "⚡\ufe0e"})
    EXPECT_FALSE(image_of(plain).in_colour) << plain;
}

TEST_F(Shaping, LinesBreakAtSpacesAndFeedsAndInsideLongWords) {
  EXPECT_THAT(wrapped("12 34 56\n\n7", "12 34"), ElementsAre("12 34", "56", "", "7"));
  EXPECT_THAT(wrapped("1234567", "123"), ElementsAre("123", "456", "7"));
  EXPECT_THAT(wrapped("12 34 56", "12", 2), ElementsAre("12", "34 56"));
  EXPECT_THAT(wrapped("你好", "."), ElementsAre("你", "好"));
  EXPECT_THAT(wrapped("אב גד הו", "אב גד"), ElementsAre("DC BA", "FE"));
}

TEST_F(Shaping, WhatIsCutShortKeepsItsBeginning) {
  const ShapedText name = typeface.shape("אבגדה");
  const TextRange kept = name.fitting({}, text_size, typeface.shape("אבג").width_of({}, text_size));
  EXPECT_EQ(seen("אבגדה", kept), "CBA");
  EXPECT_TRUE(name.ends_leftward(kept));
  EXPECT_FALSE(typeface.shape("abc").ends_leftward({}));
}

TEST_F(Shaping, TheCaretFollowsTheDirectionOfTyping) {
  const auto carets = [&](std::string_view text) {
    const ShapedText shaped = typeface.shape(text);
    std::vector places{shaped.caret_at(0, text_size)};
    for (std::size_t offset = 0; const std::string_view character : characters_of(text))
      places.push_back(shaped.caret_at(offset += character.size(), text_size));
    return places;
  };
  const std::vector<float> latin = carets("a fit");
  EXPECT_EQ(latin.front(), 0);
  EXPECT_EQ(std::ranges::adjacent_find(latin, std::greater_equal{}), latin.end());
  const std::vector<float> arabic = carets("سلام لكم");
  EXPECT_EQ(arabic.back(), 0);
  EXPECT_EQ(std::ranges::adjacent_find(arabic, std::less_equal{}), arabic.end());
}

TEST_F(Shaping, AnyBytesAreShapedAndWrappedWithoutLosingAGlyph) {
  constexpr std::uint64_t seed = 20;
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  Random random{seed};
  const std::vector<std::string> parts{"a",
                                       "ب",
                                       "א",
                                       "1",
                                       "(",
                                       ")",
                                       "你",
                                       "👩",
                                       "🇯",
                                       "\u200d",
                                       "\ufe0f",
                                       "\u0301",
                                       "\xff",
                                       "\xe4\xbd",
                                       isolated("ג"),
                                       "🏽",
                                       "\u200f",
                                       to_utf8(U"\x2067"),
                                       to_utf8(U"\x2069")};
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int left = random.below(30); left > 0; --left)
      text += parts[static_cast<std::size_t>(random.below(static_cast<int>(parts.size())))];
    const ShapedText shaped = typeface.shape(text);
    float width = 0;
    for (const TextRange line : shaped.lines(text_size, 50, 99))
      width += shaped.width_of(line, text_size);
    ASSERT_EQ(shaped.glyphs().empty(), text.empty()) << printable(text);
    ASSERT_EQ(width, shaped.width_of({}, text_size)) << printable(text);
    ASSERT_LE(shaped.caret_at(text.size() / 2, text_size), width) << printable(text);
  }
}

TEST_F(Shaping, TheCacheKeepsWhatIsInUseAndStaysWithinItsBound) {
  ShapeCache cache{typeface};
  const ShapedGlyph* const first = cache.shape("Ada").glyphs().data();
  for (int frame = 0; frame < 100; ++frame) {
    cache.begin_frame();
    ASSERT_LE(cache.bytes(), shape_cache_capacity);
    ASSERT_EQ(cache.shape("Ada").glyphs().data(), first);
    EXPECT_EQ(cache.shape(std::to_string(frame) + std::string(5000, 'x')).glyphs().size(),
              longest_shaped_text);
  }
}

}  // namespace
}  // namespace fracas::view
