#include "client/view/zones.hpp"

namespace fracas::view {
namespace {

// Past this, a frame repeats no more sprites.
constexpr int max_repeats_per_frame = 20'000;
// The share of an open door that still shows.
constexpr double lintel = 0.1;
constexpr float idle_opacity = 0.25F;

// Else it means only what a script makes of it.
bool acts_by_itself(const Pack& pack, const Zone& zone) {
  const ZoneClass& sort = pack[zone.zone_class];
  return sort.launch != Vec{} || sort.effect || sort.lethal || zone.door != 0 || zone.leads_to;
}

class ZonePainter {
 public:
  ZonePainter(Painter& painter, const FrameContext& frame)
      : painter_(painter), frame_(frame), due_(due_zone(frame)) {}

  void draw(const Zone& zone) {
    const Viewport& viewport = frame_.viewport;
    if (!viewport.to_screen(zone.box).intersects(viewport.stage)) return;
    const ZoneArt& art = frame_.art[zone.zone_class];
    corner_ = point_of({zone.box.left, zone.box.top});
    size_ = size_of(zone.box);
    // A door draws back along its length.
    (size_.x > size_.y ? size_.x : size_.y) *= 1 - (1 - lintel) * frame_.animator.openness_of(zone);
    const std::size_t mark = painter_.canvas().mark();
    const bool idle = is_idle(zone, due_) && !acts_by_itself(frame_.pack, zone);
    tick_ = idle ? 0 : frame_.scene.tick;
    if (!art.sprite.empty()) {
      draw_sprite(art, zone.team);
    } else if (art.colour) {
      draw_colour(*art.colour, zone.team);
    }
    if (idle) painter_.canvas().fade_since(mark, idle_opacity);
  }

 private:
  void draw_colour(sf::Color colour, Team team) {
    if (team != Team::none) colour = faded(team_colour(team), static_cast<float>(colour.a) / 255);
    const sf::FloatRect area{frame_.viewport.to_screen(corner_),
                             spot_of(size_ * frame_.viewport.scale)};
    painter_.fill(area, colour);
    painter_.frame(area, std::min({2 * frame_.unit, area.width / 2, area.height / 2}), colour);
  }

  // A sheet with no part for tinting takes on a team's colour as a whole.
  void draw_sprite(const ZoneArt& art, Team team) {
    const Sheet& sheet = art.sprite;
    const bool has_team = team != Team::none;
    repeat(sheet, sheet.tinted,
           has_team ? team_colour(team) : art.colour.value_or(sf::Color::White));
    repeat(sheet, sheet.image,
           has_team && sheet.tinted.empty() ? legible(team_colour(team)) : sf::Color::White);
  }

  // Only the copies that are seen, and the last in each direction cut off at the zone's edge.
  void repeat(const Sheet& sheet, const Piece& whole, sf::Color tint) {
    if (whole.empty()) return;
    const Viewport& viewport = frame_.viewport;
    const Point step = sheet.frame_size;
    const Patch patch =
        painter_.textures().patch_of(sheet.frame_of(whole, sheet.idle.frame_at(tick_)),
                                     viewport.to_screen(step.x), Finish::colours);
    const Point seen = viewport.corner - corner_;
    const Point first{std::max(0.0, std::floor(seen.x / step.x)) * step.x,
                      std::max(0.0, std::floor(seen.y / step.y)) * step.y};
    const Point end{std::min(size_.x, seen.x + viewport.size.x),
                    std::min(size_.y, seen.y + viewport.size.y)};
    for (int row = 0; first.y + row * step.y < end.y && --repeats_left_ > 0; ++row) {
      for (int column = 0; first.x + column * step.x < end.x && --repeats_left_ > 0; ++column)
        draw_copy(patch, first + Point{column * step.x, row * step.y}, step, tint);
    }
  }

  void draw_copy(Patch patch, Point from, Point step, sf::Color tint) {
    const Point to{std::min(from.x + step.x, size_.x), std::min(from.y + step.y, size_.y)};
    patch.area.width *= static_cast<float>((to.x - from.x) / step.x);
    patch.area.height *= static_cast<float>((to.y - from.y) / step.y);
    const Spot a = frame_.viewport.to_screen(corner_ + from);
    const Spot b = frame_.viewport.to_screen(corner_ + to);
    painter_.canvas().add(patch, {a, {b.x, a.y}, b, {a.x, b.y}}, tint);
  }

  Painter& painter_;
  const FrameContext& frame_;
  const Zone* due_;
  // Of the zone being drawn.
  Point corner_;
  Point size_;
  double tick_ = 0;
  int repeats_left_ = max_repeats_per_frame;
};

}  // namespace

const Zone* due_zone(const FrameContext& frame) {
  if (frame.scene.own || frame.scene.objective != ZoneId::none)
    return frame.map().zone(frame.scene.objective);
  for (const Zone& zone : frame.map().zones) {
    const auto marks_it = [&](const Marker& marker) {
      return marker.carrier == EntityId::none && contains(zone.box, marker.position);
    };
    if (std::ranges::any_of(frame.scene.markers, marks_it) && !acts_by_itself(frame.pack, zone))
      return &zone;
  }
  return nullptr;
}

bool is_idle(const Zone& zone, const Zone* due) {
  return due && due != &zone && due->zone_class == zone.zone_class && due->team == zone.team;
}

void draw_zones(Painter& painter, const FrameContext& frame) {
  ZonePainter zones{painter, frame};
  for (const Zone& zone : frame.map().zones) zones.draw(zone);
}

}  // namespace fracas::view
