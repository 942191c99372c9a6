#include "client/view/minimap.hpp"

#include "client/view/markers.hpp"

namespace fracas::view {
namespace {

constexpr int largest_chart = 512;
// By `Ground`, premultiplied.
constexpr std::array<Texel, 5> ground_colours{{{0, 0, 0, 0},
                                               {0x9a, 0x94, 0xbc, 0xff},
                                               {0x62, 0x5d, 0x7c, 0xa0},
                                               {0xb0, 0x48, 0x58, 0xc0},
                                               {0x70, 0x5c, 0x48, 0x90}}};

}  // namespace

bool needs_minimap(const Pack& pack, const Map& map) {
  const Point size = size_of(map.terrain.bounds());
  const Point view = point_of(pack.view);
  return !pack.scroll && (size.x > 2 * view.x || size.y > 2 * view.y);
}

Bitmap chart_of(const Terrain& terrain) {
  const CellRange cells = terrain.cells();
  const sf::Vector2i count{cells.last.column - cells.first.column + 1,
                           cells.last.row - cells.first.row + 1};
  // A small map is enlarged, so that its cells stay crisp under smooth scaling.
  const int zoom = std::max(1, largest_chart / 2 / std::max(count.x, count.y));
  Bitmap chart(count * zoom, [&](int x, int y) {
    const Cell cell{cells.first.column + x / zoom, cells.first.row + y / zoom};
    return ground_colours[index_of(terrain.at(cell))];
  });
  while (std::max(chart.size().x, chart.size().y) > largest_chart) chart = halved(chart);
  return chart;
}

Minimap::Minimap(const Terrain& terrain) {
  const Bitmap chart = chart_of(terrain);
  make_texture(chart_, chart.size());
  upload(chart_, chart, {});
}

float Minimap::draw(Painter& painter, const FrameContext& frame, Spot bottom_right) const {
  const float unit = frame.unit;
  const float padding = 6 * unit;
  const Box bounds = frame.map().terrain.bounds();
  Viewport viewport{.corner = point_of({bounds.left, bounds.top}), .size = size_of(bounds)};
  viewport.scale = std::min(178 / viewport.size.x, 110 / viewport.size.y) * unit;
  const Spot size = spot_of(viewport.size * viewport.scale);
  viewport.stage = {bottom_right - size - Spot(padding, padding), size};

  painter.panel(grown(viewport.stage, padding), 8 * unit);
  painter.canvas().add({&chart_, {{}, Spot(chart_.getSize())}}, corners_of(viewport.stage));
  const sf::FloatRect seen{viewport.to_screen(frame.viewport.corner),
                           spot_of(frame.viewport.size * viewport.scale)};
  if (sf::FloatRect inside; seen.intersects(viewport.stage, inside)) {
    painter.fill(inside, faded(palette::paper, 0.16F));
  }
  for (const AnimatedEntity& entity : frame.animator.entities()) {
    const Role role = frame.pack[entity.state->kind].role;
    if ((role != Role::player && role != Role::item) || !viewport.shows(entity.at, 0)) continue;
    painter.symbol(Symbol::disc, viewport.to_screen(entity.at),
                   (role == Role::player ? 5.F : 3.F) * unit, colour_of(frame, *entity.state));
  }
  for (const Waypoint& waypoint : waypoints_of(frame)) {
    if (viewport.shows(waypoint.at, 0))
      painter.symbol(Symbol::pointer, viewport.to_screen(waypoint.at) - Spot(0, 4 * unit),
                     15 * unit, waypoint.colour);
  }
  if (frame.hero)
    painter.symbol(Symbol::star, viewport.to_screen(frame.hero->at), 15 * unit, palette::gold);
  return size.y + 2 * padding;
}

}  // namespace fracas::view
