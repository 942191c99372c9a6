#include "client/view/tags.hpp"

#include <ranges>

#include "client/view/entities.hpp"
#include "client/view/feed.hpp"
#include "client/view/name_places.hpp"
#include "client/view/scenery.hpp"

namespace fracas::view {
namespace {

// Each is looked up and measured, and a screen has no room for more.
constexpr std::size_t max_names_per_frame = 256;
constexpr float marker_size = 22;  // in units of the interface

// The point of the screen just over an entity's head.
Spot over(const FrameContext& frame, const AnimatedEntity& entity) {
  const sf::FloatRect figure = figure_of(frame, entity);
  return {centre_of(figure).x, figure.top - 3 * frame.unit};
}

// Returns the height that it took.
float draw_health(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity,
                  Spot bottom) {
  const EntityState& state = *entity.state;
  const int most = frame.pack[state.kind].hp;
  if (state.hp >= most || !frame.art[state.kind].title.empty()) return 0;
  const float share = static_cast<float>(state.hp) / static_cast<float>(most);
  const Spot size = Spot(34, 7) * frame.unit;
  painter.gauge({bottom - Spot(size.x / 2, size.y), size}, share,
                share > 0.35F ? palette::heal : palette::harm);
  return size.y + frame.unit;
}

// Gathers the names of a frame from front to back, and writes those that find a place.
class NameTags {
 public:
  NameTags(Painter& painter, const FrameContext& frame) : painter_(painter), frame_(frame) {}

  // `above` is the height of what stands over its head.
  void add(const AnimatedEntity& entity, float above) {
    if (named_.size() == max_names_per_frame) return;
    const Standing* standing =
        &entity == frame_.hero ? nullptr : frame_.standing_of(entity.state->player);
    const float size = (13 - 2 * frame_.crowding) * frame_.unit;
    const Tag& tag = tags_.emplace_back(Tag{standing ? standing->name : std::string_view{},
                                            {.size = size,
                                             .colour = legible(colour_of(frame_, *entity.state)),
                                             .align = Align::centre,
                                             .max_width = size * 10}});
    sf::FloatRect figure = figure_of(frame_, entity);
    figure.top -= above + 3 * frame_.unit;
    figure.height += above + 3 * frame_.unit;
    const Spot extent{painter_.width_of(tag.name, tag.style), size * 1.2F};
    named_.push_back({figure, standing ? extent : Spot{}});
  }

  void draw() const {
    for (std::size_t i = 0; const std::optional<Spot>& place : place_names(named_)) {
      const Tag& tag = tags_[i++];
      if (place) painter_.text(tag.name, *place, tag.style);
    }
  }

 private:
  struct Tag {
    std::string_view name;
    TextStyle style;
  };

  Painter& painter_;
  const FrameContext& frame_;
  std::vector<Tag> tags_;
  std::vector<Named> named_;
};

// It is largest just after a spawn, when the eye has to find it again.
void draw_marker(Painter& painter, const FrameContext& frame, const AnimatedEntity& hero) {
  Spot bottom = over(frame, hero);
  bottom.y -= draw_health(painter, frame, hero, bottom);
  const double age = frame.scene.own ? hero.since_seen : long_ago;
  const float fresh = 1 - eased(ramp(age, 0, 70));
  const float size = (marker_size + 10 * frame.crowding + 20 * fresh) * frame.unit;
  const float bob = (1 + swing(frame.now, 50)) * 1.5F * frame.unit;
  painter.symbol(Symbol::pointer, bottom - Spot(0, size / 2 + bob), size, palette::gold);
  const float closing = ramp(age, 0, 36);
  painter.symbol(Symbol::ring, frame.viewport.to_screen(hero.at),
                 (320 - 270 * eased(closing)) * frame.unit, faded(palette::gold, 1 - closing));
}

void draw_pick_hint(Painter& painter, const FrameContext& frame, const AnimatedEntity& item) {
  const std::string& key = frame.viewer.keys.pick;
  const std::string name = spoken(frame.pack[item.state->kind].name);
  const TextStyle style{.size = 14 * frame.unit};
  const float height = 22 * frame.unit;
  const float gap = 6 * frame.unit;
  const float width = painter.key_width(key, height) + gap + painter.width_of(name, style);
  // High enough to clear the marker of a character who stands on the item.
  Spot at = over(frame, item) - Spot(width / 2, 52 * frame.unit);
  at.x += painter.key(key, at, height) + gap;
  painter.text(name, at, style);
}

void draw_outline(Painter& painter, const Viewport& viewport, const Shape& shape,
                  sf::Color colour) {
  const sf::FloatRect area = viewport.to_screen(shape.bounds());
  const float width = std::max(1.F, viewport.stage.height / 480);
  if (shape.radius == Fixed{}) {
    painter.fill(area, faded(colour, 0.15F));
    painter.frame(grown(area, width), 3 * width, palette::ink);
    painter.frame(area, width, colour);
    return;
  }
  constexpr int sides = 24;
  const auto corner = [&](int i) {
    return centre_of(area) + spot_of(heading(full_circle * i / sides)) * ((area.width - width) / 2);
  };
  painter.symbol(Symbol::disc, corners_of(area), faded(colour, 0.15F));
  for (int i = 0; i < sides; ++i) painter.line(corner(i), corner(i + 1), 3 * width, palette::ink);
  for (int i = 0; i < sides; ++i) painter.line(corner(i), corner(i + 1), width, colour);
}

void draw_terrain_boxes(Painter& painter, const FrameContext& frame) {
  const std::array<sf::Color, 5> by_ground{sf::Color::Transparent, palette::paper, palette::heal,
                                           palette::harm, palette::gold};
  const Terrain& terrain = frame.map().terrain;
  const Vec from = vec_of(frame.viewport.corner);
  const Vec to = vec_of(frame.viewport.corner + frame.viewport.size);
  const auto [first, last] = terrain.cells_under({from.x, from.y, to.x, to.y});
  std::int64_t cells_left = max_cells_per_frame;
  for (int row = first.row; row <= last.row && cells_left > 0; ++row) {
    for (int column = first.column; column <= last.column; ++column, --cells_left) {
      const Ground ground = terrain.at({column, row});
      if (ground == Ground::open) continue;
      sf::FloatRect area = grown(frame.viewport.to_screen(terrain.box_of({column, row})), -0.5F);
      // Of a platform, only the top edge does anything.
      const bool is_edge = ground == Ground::platform || ground == Ground::crumble;
      if (is_edge) area.height /= 8;
      painter.fill(area, faded(by_ground[index_of(ground)], is_edge ? 0.9F : 0.3F));
    }
  }
}

}  // namespace

sf::FloatRect figure_of(const FrameContext& frame, const AnimatedEntity& entity) {
  const KindId kind = entity.state->kind;
  const Box hitbox = frame.pack[kind].hitbox.bounds();
  const Point corner{-std::max(size_of(hitbox).x / 2, frame.art[kind].sprite.frame_size.x * 0.3),
                     -stature_of(frame, *entity.state)};
  const Point size{-2 * corner.x, to_pixels(hitbox.bottom) - corner.y};
  return {frame.viewport.to_screen(entity.at + corner), spot_of(size * frame.viewport.scale)};
}

void draw_tags(Painter& painter, const FrameContext& frame) {
  NameTags names{painter, frame};
  if (frame.hero) names.add(*frame.hero, marker_size * frame.unit);
  for (const AnimatedEntity& entity : std::views::reverse(frame.animator.entities())) {
    const Role role = frame.pack[entity.state->kind].role;
    if (&entity == frame.hero || (role != Role::player && role != Role::monster) ||
        !frame.viewport.shows(entity.at, frame.viewport.size.y / 10)) {
      continue;
    }
    const float health = draw_health(painter, frame, entity, over(frame, entity));
    if (role == Role::player) names.add(entity, health);
  }
  names.draw();
  if (!frame.hero) return;
  draw_marker(painter, frame, *frame.hero);
  if (!frame.scene.own || frame.viewer.keys.pick.empty()) return;
  if (const AnimatedEntity* item = item_to_pick(frame)) draw_pick_hint(painter, frame, *item);
}

void draw_hitboxes(Painter& painter, const FrameContext& frame) {
  const std::array<sf::Color, 7> by_role{palette::harm, palette::heal,  palette::gold,
                                         palette::harm, palette::paper, palette::paper,
                                         palette::gold};
  draw_terrain_boxes(painter, frame);
  for (const Zone& zone : frame.map().zones) {
    if (frame.viewport.to_screen(zone.box).intersects(frame.viewport.stage))
      draw_outline(painter, frame.viewport, rectangle(zone.box), palette::slow);
  }
  for (const EntityState& state : frame.scene.entities) {
    const Kind& kind = frame.pack[state.kind];
    if (!frame.viewport.shows(point_of(state.position), frame.viewport.size.x)) continue;
    const sf::Color colour = by_role[index_of(kind.role)];
    draw_outline(painter, frame.viewport, kind.hitbox + state.position, colour);
    painter.symbol(Symbol::disc, frame.viewport.to_screen(point_of(state.position)), 4 * frame.unit,
                   colour);
  }
}

const AnimatedEntity* item_to_pick(const FrameContext& frame) {
  if (!frame.hero) return nullptr;
  const EntityState& hero = *frame.hero->state;
  const Kind& picker = frame.pack[hero.kind];
  const Terrain& terrain = frame.map().terrain;
  const auto distance_to = [&](const AnimatedEntity& item) {
    return length_of(point_of(item.state->position) - point_of(hero.position));
  };
  const AnimatedEntity* nearest = nullptr;
  for (const AnimatedEntity& item : frame.animator.entities()) {
    const Kind& kind = frame.pack[item.state->kind];
    if (kind.role != Role::item || kind.collected_on_touch) continue;
    const Vec here = hero.position;
    const Vec there = item.state->position;
    const bool in_reach = std::holds_alternative<GridStep>(picker.motion)
                              ? terrain.cell_at(here) == terrain.cell_at(there)
                              : overlap(circle(here, picker.reach), kind.hitbox + there);
    if (in_reach && (!nearest || distance_to(item) < distance_to(*nearest))) nearest = &item;
  }
  return nearest;
}

}  // namespace fracas::view
