#include "client/view/hud.hpp"

#include "client/view/markers.hpp"
#include "client/view/panels.hpp"

namespace fracas::view {
namespace {

// In units of the interface.
constexpr float hud_margin = 12;
constexpr float side_column = 340;
constexpr float width_for_one_row = 1100;

// Fades what `draw` adds while the hero is behind it.
template <typename Draw>
void giving_way_to_hero(Painter& painter, const FrameContext& frame, Draw draw) {
  Canvas& canvas = painter.canvas();
  const std::size_t mark = canvas.mark();
  draw();
  if (!frame.hero) return;
  const Spot hero = frame.viewport.to_screen(frame.hero->at);
  const sf::FloatRect area = canvas.bounds_since(mark);
  const Spot offset = hero - centre_of(area);
  const float gap =
      std::max(std::abs(offset.x) - area.width / 2, std::abs(offset.y) - area.height / 2);
  const float nearness = ramp(gap / frame.unit, 40, 10);
  if (nearness > 0) canvas.fade_since(mark, 1 - 0.75F * nearness);
}

}  // namespace

float interface_unit(Spot window, float interface_scale) {
  const float natural = std::max(0.75F, std::min(window.x / 1280, window.y / 720));
  return std::min({natural * interface_scale, window.x / 640, window.y / 400});
}

sf::FloatRect clear_of_hud(Spot window, float unit) {
  // The panels, and half a character with its marker. A small window can't spare that much.
  const auto inset = [&](float units, float whole) { return std::min(units * unit, whole * 0.4F); };
  const float side = inset(235, window.x);
  const float top = inset(180, window.y);
  return {side, top, window.x - 2 * side, window.y - top - inset(90, window.y)};
}

HudLayout lay_out_hud(const FrameContext& frame) {
  const float unit = frame.unit;
  const sf::FloatRect& stage = frame.viewport.stage;
  const float margin = hud_margin * unit;
  const float left = std::max(0.F, stage.left - side_column * unit) + margin;
  const float right = frame.window.x - left;
  const float bottom = frame.window.y - margin;
  HudLayout layout{.vitals = {left, margin},
                   .headline = {frame.window.x / 2, margin},
                   .feed = {right, margin},
                   .leaders = {right, bottom}};
  const bool beside = stage.left >= side_column * unit && frame.pack.rules.teams == 0;
  if (beside) {
    layout.vitals.x = stage.left - 2 * margin - vitals_width * unit;
    layout.headline.x = stage.left + stage.width + 2 * margin + headline_width / 2 * unit;
  }
  if (beside || right - left < width_for_one_row * unit) layout.feed.y += 62 * unit;
  return layout;
}

void draw_hud(Painter& painter, const FrameContext& frame, const Feed& feed, const Banners& banners,
              const Briefing& briefing, const Minimap* minimap) {
  const HudLayout layout = lay_out_hud(frame);
  giving_way_to_hero(painter, frame, [&] {
    const float taken =
        minimap ? minimap->draw(painter, frame, layout.leaders) + 6 * frame.unit : 0;
    draw_leaders(painter, frame, layout.leaders - Spot(0, taken));
  });
  giving_way_to_hero(painter, frame, [&] { draw_vitals(painter, frame, layout.vitals); });
  giving_way_to_hero(painter, frame, [&] {
    draw_headline(painter, frame, layout.headline);
    draw_dials(painter, frame, layout.headline + Spot(0, 60 * frame.unit));
  });
  giving_way_to_hero(painter, frame, [&] {
    draw_boss_bar(painter, frame, {frame.window.x / 2, layout.leaders.y});
  });
  giving_way_to_hero(painter, frame, [&] { draw_feed(painter, frame, feed, layout.feed); });
  if (!frame.is_over()) draw_markers(painter, frame);
  const float top = briefing.draw(painter, frame, notices_top * frame.unit);
  giving_way_to_hero(painter, frame, [&] { banners.draw(painter, frame, top); });
}

}  // namespace fracas::view
