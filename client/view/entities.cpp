#include "client/view/entities.hpp"

#include "client/view/auras.hpp"
#include "client/view/figure.hpp"
#include "client/view/rope.hpp"

namespace fracas::view {
namespace {

constexpr double swell_ticks = 14;

constexpr std::array back_to_front{Role::platform, Role::obstacle, Role::item,      Role::prop,
                                   Role::monster,  Role::player,   Role::projectile};

void draw_eyes(Painter& painter, const sf::FloatRect& body, const Placement& placement) {
  const float size = std::min(body.width, body.height) * 0.34F;
  const float gaze = std::copysign(size, placement.scale.x);
  for (const float side : {-0.5F, 0.5F}) {
    const Spot eye = centre_of(body) + Spot(gaze * 0.3F + side * size, -body.height * 0.12F);
    painter.symbol(Symbol::disc, eye, size * 1.15F, faded(palette::ink, placement.opacity));
    painter.symbol(Symbol::disc, eye, size * 0.9F, faded(sf::Color::White, placement.opacity));
    painter.symbol(Symbol::disc, eye + Spot(gaze * 0.14F, 0), size * 0.48F,
                   faded(palette::ink, placement.opacity));
  }
}

void draw_plain_shape(Painter& painter, const Kind& kind, const Placement& placement) {
  const Box box = kind.hitbox.bounds();
  const auto on_screen = [&](Point point) {
    return Spot(static_cast<float>(point.x) * std::abs(placement.scale.x),
                static_cast<float>(point.y) * std::abs(placement.scale.y));
  };
  const sf::FloatRect body =
      area_around(placement.centre + on_screen(point_of(box.centre())), on_screen(size_of(box)));
  const float side = std::min(body.width, body.height);
  const float radius = kind.hitbox.radius > Fixed{} ? side / 2 : side / 4;
  const float edge = std::clamp(side / 12, 1.F, 4.F);
  const sf::Color colour = faded(placement.tint, placement.opacity);
  sf::FloatRect inside = grown(body, -edge);
  painter.rounded(body, radius, faded(palette::ink, placement.opacity));
  painter.rounded(inside, radius - edge,
                  mixed(colour, faded(palette::ink, placement.opacity), 0.25F));
  inside.height *= 0.86F;
  painter.rounded(inside, radius - edge, colour);
  if (kind.role == Role::player || kind.role == Role::monster) draw_eyes(painter, body, placement);
}

// What a character holds, and where it points.
struct Grip {
  const Sheet* sheet = nullptr;
  double radians = 0;
};

Grip grip_of(const FrameContext& frame, const AnimatedEntity& entity) {
  const EntityState& state = *entity.state;
  const bool is_own = &entity == frame.hero && frame.scene.own;
  const SkillId skill =
      is_own && frame.viewer.weapon != SkillId::none ? frame.viewer.weapon : state.skill;
  if (skill == SkillId::none || frame.pack[state.kind].role == Role::projectile ||
      frame.art[skill].held.empty()) {
    return {};
  }
  return {&frame.art[skill].held, radians_of(state.aim)};
}

// A character looks where its shots go: along its weapon, or the one way that it can fire.
bool faces_left(const Pack& pack, const EntityState& state, const Grip& grip) {
  if (grip.sheet) return std::cos(grip.radians) < 0;
  const std::vector<SkillId>& weapons = pack[state.kind].weapons;
  const Shot* shot = weapons.empty() ? nullptr : std::get_if<Shot>(&pack[weapons.front()].effect);
  const Fixed sideways = shot && shot->direction ? along(*shot->direction, pixels(1)).x : Fixed{};
  return sideways == Fixed{} ? state.is(EntityFlags::faces_left) : sideways < Fixed{};
}

// Items float, and all that appears swells into being.
Placement placement_of(const FrameContext& frame, const AnimatedEntity& entity, const Grip& grip) {
  const EntityState& state = *entity.state;
  const Kind& kind = frame.pack[state.kind];
  const Sheet& sheet = frame.art[state.kind].sprite;
  Point at = entity.at;
  // A squashed body keeps its feet on the ground.
  at.y += (1 - entity.stretch.y) * to_pixels(kind.hitbox.bounds().bottom);
  if (kind.role == Role::item) {
    at.y -= (1 + swing(frame.now + number_of(state.id) % 16 * 11, 90)) * 1.5 * frame.art.grain;
  }
  const bool crumbles = state.is(EntityFlags::giving_way) && kind.role == Role::platform;
  if (crumbles) at.x += swing(frame.now, 5) * 1.5 * frame.art.grain;

  const AnimatedEntity* carrier = frame.animator.find(state.carrier);
  const bool mirrored = carrier ? faces_left(frame.pack, *carrier->state, grip_of(frame, *carrier))
                                : faces_left(frame.pack, state, grip);
  if (carrier) {
    const Point offset = frame.art[state.kind].carried_at;
    at = entity.at + Point{mirrored ? -offset.x : offset.x, offset.y};
  }

  const bool faint =
      (blinks_out(state, frame.scene.tick) && !is_shielded(frame.pack, entity, frame.scene.tick)) ||
      (state.is(EntityFlags::giving_way) && !crumbles && swing(frame.now, 16) < 0);
  const double swell = 0.3 + 0.7 * eased(ramp(entity.since_spawn, 0, swell_ticks));
  Placement placement{.centre = frame.viewport.to_screen(at),
                      .scale = spot_of(entity.stretch * (swell * frame.viewport.scale)),
                      .frame = frame_for(sheet, kind, entity, frame.now),
                      .tint = colour_of(frame, state),
                      .opacity = faint ? 0.3F : 1};

  if (sheet.rotates) {
    placement.radians = radians_of(point_of(state.velocity));
  } else if (mirrored && kind.role != Role::item) {
    placement.scale.x = -placement.scale.x;
  }
  return placement;
}

void draw_held(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity,
               const Grip& grip, const Placement& body) {
  const double recoil = 5 * frame.art.grain * (1 - eased(ramp(entity.since_attack, 0, 10)));
  const float scale = (std::abs(body.scale.x) + body.scale.y) / 2;
  draw_sprite(
      painter, *grip.sheet,
      {.centre = body.centre - spot_of(heading(grip.radians) * (recoil * frame.viewport.scale)),
       .scale = {scale, std::copysign(scale, body.scale.x)},
       .radians = grip.radians,
       .frame = grip.sheet->idle.frame_at(frame.now),
       .tint = body.tint,
       .opacity = body.opacity});
}

void draw_trail(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity) {
  constexpr double trail_ticks = 5;
  const EntityState& state = *entity.state;
  const Point body = size_of(frame.pack[state.kind].hitbox.bounds());
  const float width = frame.viewport.to_screen(std::min(body.x, body.y));
  const Spot head = frame.viewport.to_screen(entity.at);
  const Spot tail = frame.viewport.to_screen(
      entity.at - point_of(state.velocity) * std::min(entity.since_seen, trail_ticks));
  const sf::Color colour = frame.art[state.kind].colour;
  painter.symbol(Symbol::streak, corners_along(tail, head, width * 1.8F), faded(colour, 0.8F));
  painter.symbol(Symbol::glow, head, width * 3.5F, faded(colour, 0.35F), Blend::light);
}

Appearance appearance_of(const FrameContext& frame, PlayerId player) {
  const Standing* standing = frame.standing_of(player);
  return standing ? standing->appearance : Appearance{};
}

bool is_chosen_character(const FrameContext& frame, KindId kind) {
  return kind == frame.pack.player_kind && frame.art.characters;
}

Figure figure_for(const FrameContext& frame, KindId kind, PlayerId player,
                  const Placement& placement) {
  static const Sheet no_hat;
  if (!is_chosen_character(frame, kind))
    return {{{&frame.art[kind].sprite, placement}, {&no_hat, placement}}};
  return figure_of(appearance_of(frame, player), *frame.art.characters, placement);
}

void draw_figure(Painter& painter, const Kind& kind, const Figure& figure) {
  if (figure[0].sheet->empty()) draw_plain_shape(painter, kind, figure[0].placement);
  for (const auto& [sheet, placement] : figure) draw_sprite(painter, *sheet, placement);
}

// A pale rim around the dark outline: whatever is behind a character, one of the two stands out.
// The hero's is wider, and white.
void draw_rims(Painter& painter, const FrameContext& frame, const Figure& figure, bool is_hero) {
  const sf::Color colour = is_hero ? palette::paper : rim_colour(figure[0].placement.tint);
  const double width = (is_hero ? 2.5 : 1.5) * frame.art.grain;
  for (const auto& [sheet, placement] : figure) draw_rim(painter, *sheet, placement, width, colour);
}

void draw_entity(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity) {
  const EntityState& state = *entity.state;
  const Kind& kind = frame.pack[state.kind];
  const KindArt& art = frame.art[state.kind];
  const double reach = length_of(art.sprite.frame_size) + length_of(size_of(kind.hitbox.bounds()));
  if (!frame.viewport.shows(entity.at, reach + length_of(point_of(state.velocity)))) return;

  const Grip grip = grip_of(frame, entity);
  const Placement placement = placement_of(frame, entity, grip);
  if (kind.role == Role::projectile) draw_trail(painter, frame, entity);
  draw_wake(painter, frame, entity);
  if (kind.grants != SkillId::none) {
    painter.symbol(Symbol::glow, placement.centre, frame.viewport.to_screen(reach * 0.8),
                   faded(art.colour, 0.45F + 0.15F * swing(frame.now, 70)));
  }
  const Figure figure = figure_for(frame, state.kind, state.player, placement);
  // A rim is costly to make, so none is made for each size of a character who swells into being.
  if (kind.role == Role::player && placement.opacity == 1 && entity.since_spawn > swell_ticks / 2)
    draw_rims(painter, frame, figure, &entity == frame.hero);
  draw_figure(painter, kind, figure);
  if (const float flash = 1 - ramp(entity.since_hurt, 3, 9); flash > 0) {
    if (art.sprite.empty()) {
      draw_plain_shape(painter, kind,
                       {.centre = placement.centre, .scale = placement.scale, .opacity = flash});
    }
    const sf::Color white = faded(sf::Color::White, (0.9F - 0.4F * frame.crowding) * flash);
    for (const Cutout& part : figure) draw_silhouette(painter, *part.sheet, part.placement, white);
  }
  if (grip.sheet) draw_held(painter, frame, entity, grip, placement);
  draw_bubble(painter, frame, entity);
}

void draw_ghost(Painter& painter, const FrameContext& frame, const EntityState& state) {
  constexpr float opacity = 0.4F;
  const AnimatedEntity ghost{
      .state = &state,
      .at = point_of(state.position),
      .moving = state.velocity.x != Fixed{},
      .rope = {point_of(state.anchor), state.is(EntityFlags::hooked) ? 1.F : 0.F}};
  const std::size_t mark = painter.canvas().mark();
  draw_rope(painter, frame, ghost);
  Placement placement = placement_of(frame, ghost, {});
  placement.tint = palette::paper;
  draw_body(painter, frame, state.kind, placement, frame.subject);
  painter.canvas().fade_since(mark, opacity);
}

}  // namespace

void draw_body(Painter& painter, const FrameContext& frame, KindId kind, const Placement& placement,
               PlayerId player) {
  draw_figure(painter, frame.pack[kind], figure_for(frame, kind, player, placement));
}

double stature_of(const FrameContext& frame, const EntityState& state) {
  constexpr double hat_height = 9;
  const double hitbox = -to_pixels(frame.pack[state.kind].hitbox.bounds().top);
  const double head = std::max(hitbox, (hitbox + frame.art[state.kind].sprite.frame_size.y) / 3);
  if (!is_chosen_character(frame, state.kind)) return head;
  const Appearance appearance = appearance_of(frame, state.player);
  const bool is_tall = appearance.hat != Hat::none || appearance.species == Species::rabbit;
  return head + (is_tall ? hat_height * frame.art.characters->size : 0);
}

void draw_entities(Painter& painter, const FrameContext& frame) {
  if (frame.viewer.ghost) draw_ghost(painter, frame, *frame.viewer.ghost);
  for (const AnimatedEntity& entity : frame.animator.entities()) draw_rope(painter, frame, entity);
  for (const Role role : back_to_front) {
    for (const AnimatedEntity& entity : frame.animator.entities()) {
      if (frame.pack[entity.state->kind].role == role && &entity != frame.hero) {
        draw_entity(painter, frame, entity);
      }
    }
  }
}

void draw_hero(Painter& painter, const FrameContext& frame) {
  if (!frame.hero) return;
  const Spot centre = frame.viewport.to_screen(frame.hero->at);
  const float size = frame.viewport.to_screen(66 * frame.art.grain);
  painter.symbol(Symbol::glow, centre, size * 2.2F, faded(palette::ink, 0.7F * frame.crowding));
  for (const float ring : {1.F, 1.04F}) {
    painter.symbol(Symbol::ring, centre, size * ring, faded(palette::gold, frame.crowding));
  }
  draw_entity(painter, frame, *frame.hero);
}

}  // namespace fracas::view
