#include "client/view/entities.hpp"

#include "client/view/auras.hpp"
#include "client/view/rope.hpp"

namespace fracas::view {
namespace {

constexpr std::array back_to_front{Role::platform, Role::obstacle, Role::item,      Role::prop,
                                   Role::monster,  Role::player,   Role::projectile};

Corners corners_of(const Sheet& sheet, const Pose& pose) {
  const Spot size = spot_of(sheet.frame_size);
  return corners_around(pose.centre, {size.x * pose.scale.x, size.y * pose.scale.y}, pose.radians);
}

void draw_silhouette(Painter& painter, const Sheet& sheet, const Pose& pose, sf::Color colour) {
  for (const Piece& whole : {sheet.tinted, sheet.image}) {
    painter.piece(sheet.frame_of(whole, pose.frame), corners_of(sheet, pose), colour,
                  Finish::silhouette);
  }
}

void draw_halo(Painter& painter, const Sheet& sheet, Pose pose, float width, sf::Color colour) {
  constexpr int directions = 8;
  const Spot centre = pose.centre;
  for (int i = 0; i < directions; ++i) {
    pose.centre = centre + spot_of(heading(full_circle * i / directions)) * width;
    draw_silhouette(painter, sheet, pose, colour);
  }
}

void draw_eyes(Painter& painter, const sf::FloatRect& body, const Pose& pose) {
  const float size = std::min(body.width, body.height) * 0.34F;
  const float gaze = std::copysign(size, pose.scale.x);
  for (const float side : {-0.5F, 0.5F}) {
    const Spot eye = centre_of(body) + Spot(gaze * 0.3F + side * size, -body.height * 0.12F);
    painter.symbol(Symbol::disc, eye, size * 1.15F, faded(palette::ink, pose.opacity));
    painter.symbol(Symbol::disc, eye, size * 0.9F, faded(sf::Color::White, pose.opacity));
    painter.symbol(Symbol::disc, eye + Spot(gaze * 0.14F, 0), size * 0.48F,
                   faded(palette::ink, pose.opacity));
  }
}

void draw_plain_shape(Painter& painter, const Kind& kind, const Pose& pose) {
  const Box box = kind.hitbox.bounds();
  const auto on_screen = [&](Point point) {
    return Spot(static_cast<float>(point.x) * std::abs(pose.scale.x),
                static_cast<float>(point.y) * std::abs(pose.scale.y));
  };
  const sf::FloatRect body =
      area_around(pose.centre + on_screen(point_of(box.centre())), on_screen(size_of(box)));
  const float side = std::min(body.width, body.height);
  const float radius = kind.hitbox.radius > Fixed{} ? side / 2 : side / 4;
  const float edge = std::clamp(side / 12, 1.F, 4.F);
  const sf::Color colour = faded(pose.tint, pose.opacity);
  sf::FloatRect inside = grown(body, -edge);
  painter.rounded(body, radius, faded(palette::ink, pose.opacity));
  painter.rounded(inside, radius - edge, mixed(colour, faded(palette::ink, pose.opacity), 0.25F));
  inside.height *= 0.86F;
  painter.rounded(inside, radius - edge, colour);
  if (kind.role == Role::player || kind.role == Role::monster) draw_eyes(painter, body, pose);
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
Pose pose_of(const FrameContext& frame, const AnimatedEntity& entity, const Grip& grip) {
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
  const double swell = 0.3 + 0.7 * eased(ramp(entity.since_spawn, 0, 14));
  Pose pose{.centre = frame.viewport.to_screen(at),
            .scale = spot_of(entity.stretch * (swell * frame.viewport.scale)),
            .frame = frame_for(sheet, kind, entity, frame.now),
            .tint = colour_of(frame, state),
            .opacity = faint ? 0.3F : 1};

  if (sheet.rotates) {
    pose.radians = radians_of(point_of(state.velocity));
  } else if (mirrored && kind.role != Role::item) {
    pose.scale.x = -pose.scale.x;
  }
  return pose;
}

void draw_held(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity,
               const Grip& grip, const Pose& body) {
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

void draw_entity(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity) {
  const EntityState& state = *entity.state;
  const Kind& kind = frame.pack[state.kind];
  const KindArt& art = frame.art[state.kind];
  const double reach = length_of(art.sprite.frame_size) + length_of(size_of(kind.hitbox.bounds()));
  if (!frame.viewport.shows(entity.at, reach + length_of(point_of(state.velocity)))) return;

  const Grip grip = grip_of(frame, entity);
  const Pose pose = pose_of(frame, entity, grip);
  if (kind.role == Role::projectile) draw_trail(painter, frame, entity);
  draw_wake(painter, frame, entity);
  if (kind.grants != SkillId::none) {
    painter.symbol(Symbol::glow, pose.centre, frame.viewport.to_screen(reach * 0.8),
                   faded(art.colour, 0.45F + 0.15F * swing(frame.now, 70)));
  }
  if (&entity == frame.hero && pose.opacity == 1) {
    draw_halo(painter, art.sprite, pose, std::max(1.5F, frame.viewport.stage.height / 330),
              palette::paper);
  }
  draw_body(painter, frame, state.kind, pose);
  if (const float flash = 1 - ramp(entity.since_hurt, 3, 9); flash > 0) {
    if (art.sprite.empty()) {
      draw_plain_shape(painter, kind,
                       {.centre = pose.centre, .scale = pose.scale, .opacity = flash});
    }
    draw_silhouette(painter, art.sprite, pose,
                    faded(sf::Color::White, (0.9F - 0.4F * frame.crowding) * flash));
  }
  if (grip.sheet) draw_held(painter, frame, entity, grip, pose);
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
  Pose pose = pose_of(frame, ghost, {});
  pose.tint = palette::paper;
  draw_body(painter, frame, state.kind, pose);
  painter.canvas().fade_since(mark, opacity);
}

}  // namespace

void draw_sprite(Painter& painter, const Sheet& sheet, const Pose& pose) {
  const Corners corners = corners_of(sheet, pose);
  painter.piece(sheet.frame_of(sheet.tinted, pose.frame), corners, faded(pose.tint, pose.opacity));
  painter.piece(sheet.frame_of(sheet.image, pose.frame), corners,
                faded(sf::Color::White, pose.opacity));
}

void draw_body(Painter& painter, const FrameContext& frame, KindId kind, const Pose& pose) {
  const Sheet& sheet = frame.art[kind].sprite;
  if (sheet.empty()) {
    draw_plain_shape(painter, frame.pack[kind], pose);
  } else {
    draw_sprite(painter, sheet, pose);
  }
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
