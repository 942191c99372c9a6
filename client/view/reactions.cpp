#include "client/view/reactions.hpp"

#include <fmt/core.h>

#include "client/view/announcements.hpp"
#include "shared/base/overloaded.hpp"

namespace fracas::view {
namespace {

// ---- Effects ----

void show_spawn(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  if (outcome.actor.kind == KindId::none) return;
  const Role role = frame.pack[outcome.actor.kind].role;
  if (role == Role::platform || role == Role::obstacle) return;
  const sf::Color colour = colour_of(frame, outcome.actor);
  out.ripple(at, colour, 70 * frame.art.grain, 20);
  if (role == Role::player) {
    out.spray(at, colour,
              {.symbol = Symbol::spark, .count = 6, .speed = 4, .size = 14, .life = 28});
  }
}

void show_hit(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  out.spray(at, colour_of(frame, outcome.target),
            {.count = 5, .speed = 4.5, .size = 7, .life = 22, .gravity = 0.14});
  out.spray(at, sf::Color::White,
            {.symbol = Symbol::spark, .count = 2, .speed = 3, .size = 20, .life = 10});
  if (frame.is_subject(outcome.target.player)) {
    out.damage(at, outcome, 24, palette::harm);
    out.shake(0.7);
  } else if (outcome.target.kind != KindId::none && frame.pack[outcome.target.kind].hp > 1) {
    const bool is_own = frame.is_subject(outcome.actor.player);
    out.damage(at, outcome, is_own ? 20 : 14, is_own ? sf::Color::White : palette::muted);
  }
}

void show_defeat(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  if (outcome.target.kind == KindId::none) return;
  const sf::Color colour = colour_of(frame, outcome.target);
  const double side = out.between(-1, 1);
  out.add(Remnant{outcome.target.kind, at, Point{side * 2, -5} * frame.art.grain,
                  0.34 * frame.art.grain, std::copysign(0.16, side), colour, outcome.target.player},
          34);
  out.ripple(at, sf::Color::White, 84 * frame.art.grain, 16);
  out.spray(at, dust, {.count = 5, .speed = 2.6, .size = 22, .life = 26});
  out.spray(at, colour, {.count = 10, .speed = 6.5, .size = 9, .life = 34, .gravity = 0.16});
  if (frame.is_subject(outcome.target.player)) out.shake(1);
  if (frame.is_subject(outcome.actor.player) && !frame.is_subject(outcome.target.player)) {
    out.shake(outcome.target.player == PlayerId::none ? 0.3 : 0.55);
    if (const int score = frame.pack[outcome.target.kind].score; score > 0) {
      out.caption(at - Point{0, 20 * frame.art.grain}, fmt::format("+{}", score), 24,
                  palette::gold);
    }
    out.spray(
        at, palette::gold,
        {.symbol = Symbol::star, .count = 4, .speed = 6, .size = 20, .life = 36, .gravity = 0.1});
  }
}

void show_collect(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  if (outcome.target.kind == KindId::none) return;
  const sf::Color colour = colour_of(frame, outcome.target);
  out.add(Remnant{outcome.target.kind, at, {0, -1.8 * frame.art.grain}, 0, 0, colour}, 18);
  out.spray(at, colour,
            {.symbol = Symbol::spark, .count = 6, .speed = 3.6, .size = 15, .life = 26});
  const float size = frame.is_subject(outcome.actor.player) ? 20 : 13;
  if (outcome.amount > 0) {
    out.caption(at, fmt::format("+{} ♥", outcome.amount), size, palette::heal);
  } else if (const int score = frame.pack[outcome.target.kind].score; score > 0) {
    out.caption(at, fmt::format("+{}", score), size, palette::gold);
  }
}

void muzzle(Emitter& out, const Outcome& outcome, Point aim) {
  const FrameContext& frame = out.frame();
  const SkillArt& art = frame.art[outcome.skill];
  const AnimatedEntity* entity = frame.animator.find(outcome.actor.entity);
  if (!entity || art.held.empty()) return;
  const Point at = entity->at + aim * (art.held.frame_size.x * 0.42);
  out.flare(at, art.colour, 40 * frame.art.grain, 6);
  out.spray(at, art.colour, {.symbol = Symbol::spark, .size = 24, .life = 6});
}

void strike_cells(Emitter& out, SkillId skill, const Cells& cells, Point at, double side) {
  const FrameContext& frame = out.frame();
  const Point cell = point_of(frame.map().terrain.cell_size());
  for (int row = 0; row < cells.rows && !out.is_full(); ++row) {
    for (int ahead = 0; ahead <= cells.ahead; ++ahead) {
      out.flash(skill, at + Point{ahead * side * cell.x, row * cell.y}, {cell.x * side, cell.y});
    }
  }
}

void show_use(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  if (outcome.skill == SkillId::none) return;
  const sf::Color colour = frame.art[outcome.skill].colour;
  const Point aim = heading(radians_of(outcome.aim));
  const double side = aim.x < 0 ? -1 : 1;
  const auto shot = [&](const Shot& /*shot*/) { muzzle(out, outcome, aim); };
  const auto area = [&](const Area& effect) {
    const double width = 2 * to_pixels(effect.radius);
    out.flash(outcome.skill, at, {width * side, width}, outcome.actor.entity);
  };
  const auto beam = [&](const Beam& effect) {
    const Point to = point_of(outcome.to);
    const double muzzle = std::min(20 * frame.art.grain, length_of(to - at));
    out.add(Ray{at + aim * muzzle, to, to_pixels(effect.width), colour}, 16);
    out.spray(to, colour,
              {.symbol = Symbol::spark, .count = 5, .speed = 4, .size = 12, .life = 18});
    if (frame.is_subject(outcome.actor.player)) out.shake(0.4);
  };
  const auto cells = [&](const Cells& effect) {
    strike_cells(out, outcome.skill, effect, at, side);
  };
  std::visit(Overloaded{shot, area, beam, cells, [](const Hook&) {}},
             frame.pack[outcome.skill].effect);
}

void show_impact(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  if (outcome.skill == SkillId::none) return;
  const sf::Color colour = frame.art[outcome.skill].colour;
  const auto* shot = std::get_if<Shot>(&frame.pack[outcome.skill].effect);
  if (!shot || shot->blast == Fixed{}) {
    out.spray(at, colour,
              {.symbol = Symbol::spark, .count = 3, .speed = 2.6, .size = 12, .life = 14});
    return;
  }
  const double width = 2 * to_pixels(shot->blast);
  out.flare(at, colour, width * 1.6, 12);
  out.flash(outcome.skill, at, {width, width});
  out.ripple(at, dust, width * 1.15, 16);
  out.spray(
      at, palette::gold,
      {.symbol = Symbol::spark, .count = 10, .speed = 10, .size = 14, .life = 30, .gravity = 0.1});
  out.shake(0.85 *
            (1 - ramp(length_of(at - frame.scene.focus), width / 2, frame.viewport.size.x / 2)));
}

// A zone with a sound is one that does something, and is worth a sparkle too.
void show_enter(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  const Zone* zone = frame.map().zone(outcome.zone);
  if (!zone) return;
  const ZoneArt& art = frame.art[zone->zone_class];
  if (!art.sound && !art.marked) return;
  sf::Color colour = art.colour.value_or(palette::paper);
  colour.a = 255;
  const Vec launch = frame.pack[zone->zone_class].launch;
  const auto sparkle = [&](Point where) {
    out.ripple(where, colour, 90 * frame.art.grain, 18);
    out.spray(where, colour,
              {.symbol = Symbol::spark,
               .count = 8,
               .speed = 6,
               .size = 16,
               .life = 26,
               .direction = radians_of(point_of(launch)),
               .spread = launch == Vec{} ? full_circle : 1});
  };
  sparkle(at);
  // By now a teleporter has moved the player on.
  if (zone->leads_to && frame.viewport.shows(point_of(zone->box.centre()), 0))
    sparkle(point_of(zone->box.centre()));
}

void show_carry(Emitter& out, const Outcome& outcome, Point at) {
  const FrameContext& frame = out.frame();
  const sf::Color colour =
      outcome.team == Team::none ? colour_of(frame, outcome.target) : team_colour(outcome.team);
  out.ripple(at, colour, 120 * frame.art.grain, 22);
  out.spray(at, colour, {.symbol = Symbol::spark, .count = 8, .speed = 5, .size = 16, .life = 28});
}

void show_run(Emitter& out, const Outcome& /*outcome*/, Point at) {
  out.spray(
      at, palette::gold,
      {.symbol = Symbol::star, .count = 14, .speed = 9, .size = 22, .life = 50, .gravity = 0.1});
}

// ---- Sounds ----

// What involves the listener stands out from the crowd.
Noise placed(SampleId sample, const FrameContext& frame, const Outcome& outcome,
             float loudness = 1) {
  return {sample, point_of(outcome.at), frame.involves_subject(outcome) ? loudness : loudness / 2};
}

template <SampleId CommonSounds::* sound>
Noise play(const FrameContext& frame, const Outcome& outcome) {
  return placed(frame.art.sounds.*sound, frame, outcome);
}

Noise play_spawn(const FrameContext& frame, const Outcome& outcome) {
  return outcome.actor.player == PlayerId::none ? Noise{}
                                                : placed(frame.art.sounds.spawn, frame, outcome);
}

Noise play_use(const FrameContext& frame, const Outcome& outcome) {
  if (outcome.skill == SkillId::none) return {};
  return placed(frame.art[outcome.skill].sound, frame, outcome, 0.8F);
}

Noise play_impact(const FrameContext& frame, const Outcome& outcome) {
  if (outcome.skill == SkillId::none) return {};
  const Shot* shot = std::get_if<Shot>(&frame.pack[outcome.skill].effect);
  return {shot && shot->blast > Fixed{} ? frame.art.sounds.blast : SampleId{},
          point_of(outcome.at)};
}

Noise play_wave(const FrameContext& frame, const Outcome& /*outcome*/) {
  return {frame.art.sounds.wave, std::nullopt, 0.8F};
}

Noise play_enter(const FrameContext& frame, const Outcome& outcome) {
  const Zone* zone = frame.map().zone(outcome.zone);
  if (!zone) return {};
  Noise noise = placed(frame.art[zone->zone_class].sound, frame, outcome);
  // One's own character is predicted, and may be far from there by now.
  if (frame.involves_subject(outcome)) noise.at.reset();
  return noise;
}

Noise play_banner(const FrameContext& frame, const Outcome& outcome) {
  const BannerArt* banner = banner_of(frame, outcome);
  return banner ? Noise{banner->sound, std::nullopt, banner->minor ? 0.5F : 0.9F} : Noise{};
}

Noise play_end(const FrameContext& frame, const Outcome& outcome) {
  const PlayerId own = frame.scene.own ? frame.subject : PlayerId::none;
  const Standing* standing = frame.standing_of(own);
  const Team team = standing ? standing->team : Team::none;
  return {is_good_news(outcome, own, team) ? frame.art.sounds.win : frame.art.sounds.lose};
}

// ---- News ----

Phrase plain(std::string text) { return {std::move(text), palette::muted}; }

std::string fate_by(Hazard hazard) {
  switch (hazard) {
    case Hazard::spikes:
      return " fell on spikes";
    case Hazard::ceiling:
      return " hit the ceiling";
    case Hazard::abyss:
      return " fell out of sight";
    case Hazard::none:
      break;
  }
  return " was defeated";
}

Sentence tell_defeat(const FrameContext& frame, const Outcome& outcome) {
  const KindId kind = outcome.target.kind;
  if (kind != KindId::none && frame.pack[kind].role == Role::obstacle) return {};
  const Phrase target = phrase_for(frame, outcome.target);
  if (outcome.actor.kind == KindId::none || outcome.actor.entity == outcome.target.entity) {
    if (outcome.target.player == PlayerId::none) return {};
    return {target, plain(fate_by(outcome.hazard))};
  }
  Sentence sentence{phrase_for(frame, outcome.actor), plain(" defeated "), target};
  if (outcome.skill != SkillId::none) {
    sentence.push_back(plain(" with "));
    sentence.push_back(
        {spoken(frame.pack[outcome.skill].name), legible(frame.art[outcome.skill].colour)});
  }
  return sentence;
}

Sentence tell_collect(const FrameContext& frame, const Outcome& outcome) {
  return {phrase_for(frame, outcome.actor), plain(" picked up "),
          phrase_for(frame, outcome.target)};
}

Sentence tell_banner(const FrameContext& frame, const Outcome& outcome) {
  const BannerArt* banner = banner_of(frame, outcome);
  return banner && banner->minor ? announcement(frame, *banner, outcome) : Sentence{};
}

Sentence tell_join_or_leave(const FrameContext& frame, const Outcome& outcome) {
  // Everyone joins as a match starts, which is no news.
  if (outcome.tick < Tick{ticks_per_second}) return {};
  return {phrase_for(frame, outcome.actor),
          plain(outcome.type == OutcomeType::join ? " joined" : " left")};
}

}  // namespace

Reaction reaction_to(OutcomeType type) {
  using enum OutcomeType;
  switch (type) {
    case join:
    case leave:
      return {.news = tell_join_or_leave};
    case spawn:
      return {Gesture::appear, show_spawn, play_spawn};
    case hit:
      return {Gesture::flinch, show_hit, play<&CommonSounds::hit>};
    case defeat:
      return {Gesture::vanish, show_defeat, play<&CommonSounds::defeat>, tell_defeat};
    case drop:
      return {Gesture::appear};
    case collect:
      return {Gesture::vanish, show_collect, play<&CommonSounds::collect>, tell_collect};
    case end:
      return {.sound = play_end};
    case use:
      return {Gesture::recoil, show_use, play_use};
    case impact:
      return {.effects = show_impact, .sound = play_impact};
    case wave:
      return {.sound = play_wave};
    case enter:
      return {.effects = show_enter, .sound = play_enter};
    case carry:
      return {.effects = show_carry, .sound = play<&CommonSounds::collect>};
    case announce:
    case tell:
      return {.sound = play_banner, .news = tell_banner};
    case run:
      return {.effects = show_run};
    case exit:
    case touch:
    case pick:
      break;
  }
  return {};
}

}  // namespace fracas::view
