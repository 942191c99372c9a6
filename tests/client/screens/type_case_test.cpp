#include "client/screens/gui/type_case.hpp"

#include <gtest/gtest.h>

namespace fracas::screens {
namespace {

class Glyphs : public testing::Test {
 protected:
  Glyphs() { type_case.rebuild(1); }
  bool draws(char16_t character) {
    const ImFontGlyph* glyph = type_case.font_for(Type::body, "")->FindGlyphNoFallback(character);
    return glyph && glyph->Visible != 0;
  }

  ImFontAtlas atlas;
  TypeCase type_case{atlas};
};

TEST_F(Glyphs, OfChineseJapaneseKoreanAndCyrillicComeWhenAskedFor) {
  EXPECT_FALSE(draws(u'你'));
  type_case.font_for(Type::body, "你 ひ 한 Ж");
  EXPECT_TRUE(type_case.lacks_glyphs());
  type_case.rebuild(1);
  EXPECT_FALSE(type_case.lacks_glyphs());
  for (const char16_t character : {u'你', u'ひ', u'한', u'Ж', u'é'}) EXPECT_TRUE(draws(character));
}

TEST_F(Glyphs, StillComeAfterAFloodOfOthers) {
  std::string flood;
  for (int code = 0x5000; code < 0x9000; ++code) {
    flood += {static_cast<char>(0xe0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 0x3f)),
              static_cast<char>(0x80 | (code & 0x3f))};
  }
  type_case.font_for(Type::body, flood);
  type_case.rebuild(1);
  EXPECT_LT(type_case.font_for(Type::body, "你")->Glyphs.size(), max_extra_glyphs + 256);
  type_case.rebuild(1);
  EXPECT_TRUE(draws(u'你'));
}

TEST_F(Glyphs, ThatNoFontHasAreAskedForOnlyOnce) {
  const std::string_view odd = "\xee\x83\xbf \xff \xf0\x9f\x98\x80 \xe4\xbd";
  type_case.font_for(Type::body, odd);
  type_case.rebuild(1);
  type_case.font_for(Type::body, odd);
  EXPECT_FALSE(type_case.lacks_glyphs());
}

}  // namespace
}  // namespace fracas::screens
