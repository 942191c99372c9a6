#include "client/screens/gui/text.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "client/screens/gui/gui.hpp"

namespace fracas::screens {
namespace {

// A stranger's text may have any length, and marks that take no room. ImGui aborts on a panel of
// 65,536 vertices, and a glyph takes four.
constexpr std::size_t longest_menu_text = 2048;
constexpr int fullest_panel = 32'768;

void put_text(ImVec2 at, Rect clip, std::string_view words, const Pen& pen, float wrap_width) {
  if (words.empty() || ImGui::GetWindowDrawList()->VtxBuffer.Size > fullest_panel) return;
  words = words.substr(0, longest_menu_text);
  const ImFont* font = Gui::current().fonts().font_for(pen.text_size, words);
  const ImVec4 bounds{clip.min.x - 1, -FLT_MAX, clip.max.x + 1, clip.max.y + dp(2)};
  const auto put = [&](float drop, sf::Color colour) {
    ImGui::GetWindowDrawList()->AddText(font, font->FontSize, {at.x, at.y + drop}, packed(colour),
                                        words.data(), words.data() + words.size(), wrap_width,
                                        &bounds);
  };
  if (pen.shadow) {
    put(std::ceil(font->FontSize / 14),
        faded(palette::ink, static_cast<float>(pen.colour.a) / 255));
  }
  put(0, pen.colour);
}

}  // namespace

float dp(float length) { return std::round(length * Gui::current().scale()); }

ImVec2 dp(float x, float y) { return {dp(x), dp(y)}; }

ImVec2 measure(std::string_view words, TextSize text_size, float wrap_width) {
  words = words.substr(0, longest_menu_text);
  const ImFont* font = Gui::current().fonts().font_for(text_size, words);
  if (words.empty()) return {0, font->FontSize};
  return font->CalcTextSizeA(font->FontSize, FLT_MAX, wrap_width, words.data(),
                             words.data() + words.size());
}

void write_in(Rect area, std::string_view words, const Pen& pen) {
  words = words.substr(0, words.find('\n'));
  const ImVec2 size = measure(words, pen.text_size);
  const float slack = std::max(area.width() - size.x, 0.F);
  put_text({area.min.x + slack * static_cast<float>(pen.align) / 2, area.centre().y - size.y / 2},
           area, words, pen, 0);
}

void write_wrapped_in(Rect area, std::string_view words, const Pen& pen) {
  put_text(area.min, area, words, pen, area.width());
}

void paragraph(std::string_view words, const Pen& pen) {
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.F);
  const ImVec2 size = measure(words, pen.text_size, width);
  ImGui::Dummy({width, size.y});
  const Rect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  if (size.y > measure("", pen.text_size).y) {
    write_wrapped_in(area, words, pen);
  } else {
    write_in(area, words, pen);
  }
}

}  // namespace fracas::screens
