#include "client/view/markers.hpp"

#include "client/view/entities.hpp"

namespace fracas::view {
namespace {

// In units of the interface. Arrows keep clear of the panels along the top.
constexpr float edge_margin = 44;
constexpr float top_margin = 140;
constexpr float badge_size = 40;

// Where the line from the middle of `area` toward `target` leaves it.
Spot on_edge(const sf::FloatRect& area, Spot target) {
  const Spot way = target - centre_of(area);
  const float overshoot =
      std::max({std::abs(way.x) / (area.width / 2), std::abs(way.y) / (area.height / 2), 1.F});
  return centre_of(area) + way / overshoot;
}

// Moved inward until it covers none of the badges that are there.
Spot clear_of(const std::vector<Spot>& taken, Spot at, Spot inward) {
  const auto covers = [&](Spot other) {
    return std::hypot(other.x - at.x, other.y - at.y) < 0.8F * std::hypot(inward.x, inward.y);
  };
  for (std::size_t tries = taken.size(); tries > 0 && std::ranges::any_of(taken, covers); --tries)
    at += inward;
  return at;
}

void draw_emblem(Painter& painter, const FrameContext& frame, const Waypoint& waypoint, Spot at,
                 float size) {
  const Sheet* sheet = waypoint.kind == KindId::none ? nullptr : &frame.art[waypoint.kind].sprite;
  if (!sheet || sheet->empty()) {
    painter.symbol(Symbol::star, at, size * 0.7F, waypoint.colour);
    return;
  }
  const float scale = size / static_cast<float>(std::max(sheet->frame_size.x, sheet->frame_size.y));
  draw_sprite(painter, *sheet,
              {.centre = at,
               .scale = {scale, scale},
               .frame = sheet->idle.frame_number(0),
               .tint = waypoint.colour});
}

void draw_arrow(Painter& painter, const FrameContext& frame, const Waypoint& waypoint, Spot at,
                double radians) {
  const float size = badge_size * frame.unit;
  const Spot tip = at + spot_of(heading(radians)) * (size * (0.7F + 0.04F * swing(frame.now, 45)));
  painter.symbol(Symbol::pointer,
                 corners_around(tip, Spot(size, size) * 0.62F, radians - full_circle / 4),
                 waypoint.colour);
  painter.symbol(Symbol::disc, at, size * 1.1F, palette::ink);
  painter.symbol(Symbol::disc, at, size, waypoint.colour);
  painter.symbol(Symbol::disc, at, size * 0.86F,
                 waypoint.kind == KindId::none ? palette::ink : palette::paper);
  draw_emblem(painter, frame, waypoint, at, size * 0.95F);
}

}  // namespace

std::vector<Waypoint> waypoints_of(const FrameContext& frame) {
  std::vector<Waypoint> waypoints;
  for (const Marker& marker : frame.scene.markers) {
    if (frame.hero && marker.carrier == frame.hero->state->id) continue;
    const AnimatedEntity* seen = frame.animator.find(marker.entity);
    waypoints.push_back(
        {seen ? seen->at : point_of(marker.position),
         marker.team == Team::none ? frame.art[marker.kind].colour : team_colour(marker.team),
         marker.kind});
  }
  const Zone* zone = frame.map().zone(frame.scene.objective);
  if (zone && frame.art[zone->zone_class].marked) {
    waypoints.push_back({point_of(zone->box.centre()),
                         zone->team == Team::none ? palette::gold : team_colour(zone->team)});
  }
  return waypoints;
}

void draw_markers(Painter& painter, const FrameContext& frame) {
  const sf::FloatRect& stage = frame.viewport.stage;
  sf::FloatRect area = grown(stage, -edge_margin * frame.unit);
  const float lowered = std::max(0.F, top_margin * frame.unit - area.top);
  area.top += lowered;
  area.height -= lowered;
  if (area.width <= 0 || area.height <= 0) return;
  std::vector<Spot> taken;
  for (const Waypoint& waypoint : waypoints_of(frame)) {
    const Spot target = frame.viewport.to_screen(waypoint.at);
    if (!stage.contains(target)) {
      const Spot edge = on_edge(area, target);
      const double radians = std::atan2(target.y - edge.y, target.x - edge.x);
      const Spot inward = spot_of(heading(radians)) * (-1.5F * badge_size * frame.unit);
      taken.push_back(clear_of(taken, edge, inward));
      draw_arrow(painter, frame, waypoint, taken.back(), radians);
    } else if (waypoint.kind == KindId::none) {
      // Zones of a class look alike, so the one that is due needs pointing out.
      draw_emblem(painter, frame, waypoint, target, (44 + 5 * swing(frame.now, 45)) * frame.unit);
    }
  }
}

}  // namespace fracas::view
