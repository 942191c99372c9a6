#include "client/screens/gui/text.hpp"

#include <algorithm>
#include <cmath>

#include "client/screens/gui/gui.hpp"

namespace fracas::screens {
namespace {

constexpr std::size_t most_lines = 256;

MenuFonts& menu_fonts() { return Gui::current().fonts(); }

// A width of 0 has no limit.
view::TextStyle style_of(const Pen& pen, float width) {
  view::TextStyle style{.size = menu_fonts().letter_size(pen.text_size),
                        .colour = pen.colour,
                        .align = pen.align,
                        .outlined = false};
  if (width > 0) style.max_width = width + 0.5F;
  return style;
}

void put_line(Rect row, std::string_view words, const Pen& pen, view::TextRange part) {
  if (row.width() <= 0 || !ImGui::IsRectVisible(row.min, row.max)) return;
  MenuFonts& fonts = menu_fonts();
  const view::Spot at{row.min.x + row.width() * static_cast<float>(pen.align) / 2, row.centre().y};
  const auto stamps = fonts.lettering().set(words, at, style_of(pen, row.width()), part).stamps;
  if (pen.shadow) {
    for (view::Stamp shadow : stamps) {
      shadow.area.top += std::ceil(fonts.line_height(pen.text_size) / 14);
      shadow.colour = faded(palette::ink, static_cast<float>(pen.colour.a) / 255);
      fonts.draw(shadow);
    }
  }
  for (const view::Stamp& stamp : stamps) fonts.draw(stamp);
}

}  // namespace

float dp(float length) { return std::round(length * Gui::current().scale()); }

ImVec2 dp(float x, float y) { return {dp(x), dp(y)}; }

ImVec2 measure(std::string_view words, TextSize text_size, float wrap_width) {
  view::Lettering& lettering = menu_fonts().lettering();
  const view::TextStyle style = style_of({text_size}, wrap_width);
  const std::vector<view::TextRange> lines = lettering.lines_of(words, style, most_lines);
  float width = 0;
  for (const view::TextRange line : lines)
    width = std::max(width, lettering.width_of(words, style, line));
  return {width, menu_fonts().line_height(text_size) *
                     static_cast<float>(std::max<std::size_t>(lines.size(), 1))};
}

void write_in(Rect area, std::string_view words, const Pen& pen) {
  put_line(area, words.substr(0, words.find('\n')), pen, {});
}

void write_wrapped_in(Rect area, std::string_view words, const Pen& pen) {
  const float height = menu_fonts().line_height(pen.text_size);
  const auto most = static_cast<std::size_t>(std::max(1.F, std::round(area.height() / height)));
  Rect row{area.min, {area.max.x, area.min.y + height}};
  for (const view::TextRange line :
       menu_fonts().lettering().lines_of(words, style_of(pen, area.width()), most)) {
    put_line(row, words, pen, line);
    row = row.lowered(height);
  }
}

void paragraph(std::string_view words, const Pen& pen) {
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.F);
  ImGui::Dummy({width, measure(words, pen.text_size, width).y});
  write_wrapped_in({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, words, pen);
}

}  // namespace fracas::screens
