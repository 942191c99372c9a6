#include "client/screens/gui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <SFML/Graphics/Texture.hpp>

#include "client/screens/gui/gui.hpp"
#include "client/screens/gui/texture_id.hpp"

namespace fracas::screens {
namespace {

ImVec2 size_in_window(float width, float height) {
  return {std::max(width > 0 ? dp(width) : ImGui::GetContentRegionAvail().x, 1.F),
          std::max(dp(height), 1.F)};
}

Rect last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

void draw_star(ImVec2 centre, float radius, ImU32 colour) {
  const auto point = [&](int tenth) {
    const float angle = static_cast<float>(tenth) * std::numbers::pi_v<float> / 5;
    const float reach = tenth % 2 == 0 ? radius : radius * 0.48F;
    return ImVec2{centre.x + reach * std::sin(angle), centre.y - reach * std::cos(angle)};
  };
  for (int tip = 0; tip < 10; tip += 2) {
    ImGui::GetWindowDrawList()->AddTriangleFilled(point(tip), point(tip + 3), point(tip + 7),
                                                  colour);
  }
}

void draw_icon(Icon icon, ImVec2 centre, sf::Color colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 ink = packed(colour);
  const auto at = [&](float x, float y) { return ImVec2{centre.x + dp(x), centre.y + dp(y)}; };
  const auto arrow = [&](float base, float tip, float half) {
    const float turn = tip > base ? half : -half;  // ImGui wants the corners clockwise
    list.AddTriangleFilled(at(base, -turn), at(tip, 0), at(base, turn), ink);
  };
  const auto bar = [&](float x) { list.AddRectFilled(at(x - 2, -8), at(x + 2, 8), ink, dp(1)); };
  switch (icon) {
    case Icon::back:
      arrow(4, -6, 7);
      break;
    case Icon::next:
      arrow(-4, 6, 7);
      break;
    case Icon::play:
      arrow(-6, 9, 9);
      break;
    case Icon::pause:
      bar(-4);
      bar(4);
      break;
    case Icon::step_back:
      bar(-6);
      arrow(8, -4, 8);
      break;
    case Icon::step_on:
      bar(6);
      arrow(-8, 4, 8);
      break;
    case Icon::star:
      draw_star(at(0, 1), dp(11), ink);
      break;
    case Icon::none:
      break;
  }
}

}  // namespace

Hotspot hotspot(std::string_view name, float width, float height) {
  const IdScope scope{name};
  Hotspot result;
  result.pressed = ImGui::InvisibleButton("##spot", size_in_window(width, height));
  result.area = last_item();
  result.lit = ImGui::IsItemHovered();
  result.held = ImGui::IsItemActive();
  if (ImGui::IsItemFocused()) Gui::current().note_focus(ImGui::GetID("##spot"), name);
  return result;
}

Rect blank(float width, float height) {
  ImGui::Dummy(size_in_window(width, height));
  return last_item();
}

void fill(Rect area, sf::Color colour, float rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, packed(colour), dp(rounding));
}

void outline(Rect area, sf::Color colour, float rounding) {
  ImGui::GetWindowDrawList()->AddRect(area.min, area.max, packed(colour), dp(rounding), 0,
                                      std::max(dp(3), 1.F));
}

void paint(Rect area, const sf::Texture& picture, float rounding) {
  const sf::Vector2f size{picture.getSize()};
  if (size.x == 0) return;
  const float zoom = std::max(area.width() / size.x, area.height() / size.y);
  const ImVec2 shown{area.width() / (size.x * zoom), area.height() / (size.y * zoom)};
  ImGui::GetWindowDrawList()->AddImageRounded(
      id_of(picture), area.min, area.max, {(1 - shown.x) / 2, (1 - shown.y) / 2},
      {(1 + shown.x) / 2, (1 + shown.y) / 2}, IM_COL32_WHITE, dp(rounding));
}

float width_left() { return ImGui::GetContentRegionAvail().x / Gui::current().scale(); }

float share_of_line(int count) {
  const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
  const float each = (ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count);
  return std::floor(each) / Gui::current().scale();
}

void at_right(float width) {
  ImGui::SameLine();
  ImGui::SameLine(0, std::max(ImGui::GetContentRegionAvail().x - dp(width), 0.F) +
                         ImGui::GetStyle().ItemSpacing.x);
}

bool button(std::string_view label, const ButtonLook& look) {
  const bool disabled = look.emphasis == Emphasis::disabled;
  const bool golden = look.emphasis == Emphasis::primary || look.emphasis == Emphasis::chosen;
  const Hotspot place =
      disabled ? Hotspot{blank(look.width, look.height)} : hotspot(label, look.width, look.height);
  if (look.emphasis == Emphasis::primary) ImGui::SetItemDefaultFocus();

  sf::Color colour = golden ? palette::gold : theme::raised;
  if (disabled) colour = mixed(colour, theme::sheet, 0.6F);
  if (place.lit) colour = mixed(colour, palette::paper, 0.2F);
  const float depth = dp(4);
  Rect face = place.area;
  face.max.y -= depth;
  fill(place.area.grown(dp(2)), palette::ink, 12);
  fill(face.lowered(depth), mixed(colour, palette::ink, 0.55F));
  if (place.held) face = face.lowered(depth / 2);
  fill(face, colour);
  if (place.lit) outline(face.grown(-dp(1)), palette::paper, 9);

  const sf::Color ink = faded(golden ? palette::ink : palette::paper, disabled ? 0.4F : 1);
  draw_icon(look.icon, face.centre(), ink);
  if (look.icon == Icon::none) {
    write_in(face.grown(-dp(4)), look.caption.empty() ? label : look.caption,
             {look.text_size, ink, Align::centre});
  }
  return place.pressed;
}

void line_label(std::string_view label, float width) {
  write_in(blank(width, widget_height).lowered(-dp(1)), label);
  ImGui::SameLine();
}

int stepper(std::string_view name, std::string_view value, float outer_width) {
  const IdScope scope{name};
  const float width =
      std::max((outer_width > 0 ? outer_width : width_left()) - 2 * widget_height, 1.F);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  fill({corner, {corner.x + dp(width + 2 * widget_height), corner.y + dp(widget_height)}},
       faded(theme::raised, 0.3F));
  const bool less = button("Previous", {.width = widget_height, .icon = Icon::back});
  ImGui::SameLine(0, 0);
  write_in(blank(width, widget_height), value, {.align = Align::centre});
  ImGui::SameLine(0, 0);
  const bool more = button("Next", {.width = widget_height, .icon = Icon::next});
  return (more ? 1 : 0) - (less ? 1 : 0);
}

std::size_t stepped(std::size_t place, int step, std::size_t count) {
  return (place + count + static_cast<std::size_t>(step)) % count;
}

bool toggle(std::string_view name, bool on) {
  const Hotspot place = hotspot(name, 72, widget_height);
  const Rect track = place.area.grown(-dp(3));
  const float radius = track.height() / 2;
  fill(track, on ? palette::gold : theme::raised, 20);
  ImGui::GetWindowDrawList()->AddCircleFilled(
      {on ? track.max.x - radius : track.min.x + radius, track.centre().y}, radius - dp(5),
      packed(on ? palette::ink : palette::muted));
  if (place.lit) outline(track, palette::paper, 20);
  return place.pressed;
}

void progress_bar(float share) {
  const Rect track = blank(0, 16);
  fill(track, theme::well, 8);
  fill(track.strip(0, std::clamp(share, 0.03F, 1.F)), palette::gold, 8);
}

}  // namespace fracas::screens
