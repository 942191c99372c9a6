#include "client/screens/gui/pad_keyboard.hpp"

#include <string_view>

#include <fmt/core.h>
#include <imgui_internal.h>

#include "client/screens/gui/gui.hpp"
#include "client/screens/gui/panels.hpp"

namespace fracas::screens {
namespace {

constexpr int key_rows = 4;
constexpr int key_columns = 12;
constexpr float key_width = 54;
constexpr float key_gap = 5;
// All of ASCII, since a password may hold any of it.
constexpr std::string_view plain_keys = R"(1234567890-=qwertyuiop[]asdfghjkl:'\zxcvbnm,./` )";
constexpr std::string_view shifted_keys = R"(!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL;"|ZXCVBNM<>?~ )";
static_assert(plain_keys.size() == std::size_t{key_rows} * key_columns &&
              shifted_keys.size() == plain_keys.size());

}  // namespace

bool PadKeyboard::take(Control control) {
  if (!is_on_pad(control) || !gui_.focused_field_top()) {
    open_ = false;
    return false;
  }
  if (!open_) {
    open_ = control == pad_a;
    if (open_) gui_.edit_field();
    return open_;
  }
  column_ = (column_ + key_columns + pad_step_x(control)) % key_columns;
  row_ = (row_ + key_rows + pad_step_y(control)) % key_rows;
  if (control == pad_a) gui_.type(static_cast<char32_t>(character_at(row_, column_)));
  if (control == pad_x) gui_.tap(sf::Keyboard::Backspace);
  if (control == pad_y) shifted_ = !shifted_;
  if (control == pad_start) gui_.tap(sf::Keyboard::Enter);
  open_ = !goes_back(control);
  return true;
}

void PadKeyboard::draw(PadFamily family) {
  const std::optional<float> field_top = gui_.focused_field_top();
  open_ = open_ && field_top;
  if (!open_) return;
  const bool is_below = *field_top < ImGui::GetIO().DisplaySize.y * 0.55F;
  const Panel panel{"Keyboard",
                    {.width = key_columns * (key_width + key_gap) - key_gap + 32,
                     .anchor = {0.5F, is_below ? 1.F : 0.F},
                     .offset = {0, is_below ? -16.F : 16.F},
                     .padding = {16, 14},
                     .takes_input = false}};
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(key_gap, key_gap));
  for (int row = 0; row < key_rows; ++row) {
    for (int column = 0; column < key_columns; ++column) draw_key(row, column);
  }
  const auto label = [&](Control control) { return label_of(control, family); };
  paragraph(fmt::format("{}: type  ·  {}: erase  ·  {}: shift  ·  {}: enter  ·  {}: close",
                        label(pad_a), label(pad_x), label(pad_y), label(pad_start), label(pad_b)),
            {TextSize::small, palette::muted, Align::centre});
  ImGui::PopStyleVar();
}

char PadKeyboard::character_at(int row, int column) const {
  const int place = row * key_columns + column;
  return (shifted_ ? shifted_keys : plain_keys).at(static_cast<std::size_t>(place));
}

void PadKeyboard::draw_key(int row, int column) const {
  if (column > 0) ImGui::SameLine();
  const Rect area = blank(share_of_line(key_columns - column), widget_height);
  const bool is_chosen = row == row_ && column == column_;
  const char character = character_at(row, column);
  fill(area, is_chosen ? palette::gold : theme::raised, 8);
  write_in(area, character == ' ' ? "space" : std::string{character},
           {character == ' ' ? TextSize::small : TextSize::body,
            is_chosen ? palette::ink : palette::paper, Align::centre});
}

}  // namespace fracas::screens
