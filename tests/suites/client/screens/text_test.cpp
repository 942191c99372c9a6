#include "shared/base/text.hpp"

#include <numeric>

#include <gtest/gtest.h>

#include "client/screens/gui/gui.hpp"
#include "client/screens/gui/panels.hpp"
#include "tests/support/display.hpp"

namespace fracas::screens {
namespace {

class MenuText : public testing::Test {
 protected:
  MenuText() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads the environment.
    setenv("DISPLAY", display.name().c_str(), 1);
  }

  VirtualDisplay display;
};

bool draws(MenuFonts& fonts, std::string_view text) {
  const ImFont* font = fonts.font_for(TextSize::body, text);
  return std::ranges::all_of(to_utf32(text), [&](char32_t character) {
    const ImFontGlyph* glyph = font->FindGlyphNoFallback(static_cast<ImWchar>(character));
    return glyph && glyph->Visible != 0;
  });
}

TEST_F(MenuText, HasTheGlyphsOfAnyScriptAtOnceAndAgainAfterAFloodOfOthers) {
  Gui gui;
  MenuFonts& fonts = gui.fonts();
  fonts.begin_frame(1);
  EXPECT_TRUE(draws(fonts, "你ひ한Жé"));
  std::u32string flood(0x4000, U'\0');
  std::iota(flood.begin(), flood.end(), U'\u5000');
  EXPECT_FALSE(draws(fonts, to_utf8(flood)));
  fonts.begin_frame(1);
  EXPECT_TRUE(draws(fonts, "好"));
  const std::string_view odd = "\xee\x83\xbf \xff \xf0\x9f\x98\x80 \xe4\xbd";
  const int known = fonts.font_for(TextSize::body, odd)->Glyphs.size();
  EXPECT_EQ(fonts.font_for(TextSize::body, odd)->Glyphs.size(), known);
}

TEST_F(MenuText, OfEndlessMarksThatTakeNoRoomStaysWithinWhatImGuiCanDraw) {
  std::string marks = "a";
  for (int count = 0; count < 100'000; ++count) marks += "\u0336";
  Gui gui;
  int vertices = 0;
  for (int frame = 0; frame < 3; ++frame) {
    gui.begin_frame({1280, 720}, 1, std::chrono::seconds{1});
    {
      const Dialog dialog{"Marks", 900, 700};
      for (int row = 0; row < 20; ++row) write_in(blank(0, 20), marks, {.shadow = true});
      vertices = ImGui::GetWindowDrawList()->VtxBuffer.Size;
    }
    ImGui::Render();
  }
  EXPECT_GT(vertices, 10'000);
  EXPECT_LT(vertices, 1 << 16);
}

}  // namespace
}  // namespace fracas::screens
