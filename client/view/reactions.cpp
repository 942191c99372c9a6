#include "client/view/reactions.hpp"

#include <fmt/core.h>

#include "shared/base/overloaded.hpp"

namespace fracas::view {
namespace {

// Particles thrown from one point. Lengths are for a pack of the usual grain.
struct Spray {
  Symbol symbol = Symbol::disc;
  int count = 1;
  double speed = 0;
  double size = 0;
  double life = 0;
  double gravity = 0;
  double direction = 0;
  double spread = full_circle;
};

constexpr double upward = -full_circle / 4;
const sf::Color dust{0xff, 0xfa, 0xee, 0xb4};

class Reactor {
 public:
  Reactor(const Frame& frame, Effects& effects, Random& random)
      : frame_(frame), effects_(effects), random_(random), grain_(frame.art.grain) {}

  double jolt() const { return jolt_; }

  void answer(const Outcome& outcome) {
    const Point at = frame_.cast.place_of(outcome);
    // A beam may come from far outside.
    const double margin = frame_.lens.size.x * (outcome.type == OutcomeType::use ? 1 : 0.1);
    if (!frame_.lens.shows(at, margin)) return;
    const bool is_own = is_subject(outcome.actor) || is_subject(outcome.target);
    presence_ = is_own ? 1 : 1 - 0.6F * frame_.crowding;
    switch (outcome.type) {
      case OutcomeType::spawn:
        appear(outcome, at);
        break;
      case OutcomeType::hit:
        hit(outcome, at);
        break;
      case OutcomeType::defeat:
        defeat(outcome, at);
        break;
      case OutcomeType::collect:
        collect(outcome, at);
        break;
      case OutcomeType::use:
        use(outcome, at);
        break;
      case OutcomeType::impact:
        impact(outcome, at);
        break;
      default:
        break;
    }
  }

  void answer(const Footfall& footfall) {
    const Point at = footfall.at;
    if (!frame_.lens.shows(at, 0)) return;
    presence_ = frame_.is_subject(footfall.player) ? 1 : 1 - frame_.crowding;
    switch (footfall.type) {
      case Footfall::Type::stride:
        spray(at, dust, {.speed = 0.8, .size = 8, .life = 18, .direction = upward, .spread = 2});
        break;
      case Footfall::Type::air_jump:
        ripple(at, dust, 44 * grain_, 16);
        break;
      case Footfall::Type::jump:
      case Footfall::Type::landing:
        for (const double side : {-0.25, full_circle / 2 + 0.25}) {
          spray(
              at, dust,
              {.count = 2, .speed = 2.4, .size = 10, .life = 20, .direction = side, .spread = 0.5});
        }
        break;
    }
  }

 private:
  double between(double low, double high) {
    return std::lerp(low, high, random_.below(1000) / 1000.0);
  }

  void spray(Point at, sf::Color colour, const Spray& how) {
    for (auto left = std::lround(static_cast<float>(how.count) * presence_); left > 0; --left) {
      const Point way = heading(how.direction + between(-0.5, 0.5) * how.spread);
      const double size = how.size * between(0.6, 1.2) * grain_;
      effects_.add(Particle{.symbol = how.symbol,
                            .at = at,
                            .velocity = way * (how.speed * between(0.4, 1.1) * grain_),
                            .gravity = how.gravity * grain_,
                            .first_size = size,
                            .last_size = size / 4,
                            .colour = mixed(colour, faded(sf::Color::White, 0.9F),
                                            static_cast<float>(between(0, 0.3)))},
                   how.life * between(0.7, 1.2));
    }
  }

  void ripple(Point at, sf::Color colour, double size, double life) {
    effects_.add(Particle{Symbol::ring, at, {}, 0, size / 4, size, faded(colour, presence_)}, life);
  }

  void flare(Point at, sf::Color colour, double size, double life) {
    effects_.add(Particle{Symbol::glow, at, {}, 0, size, size / 2, colour, Blend::light}, life);
  }

  void caption(Point at, std::string text, float size, sf::Color colour) {
    if (presence_ < 0.7F) return;
    effects_.add(
        Caption{std::move(text), at - Point{0, 14 * grain_}, between(-16, 16), size, colour}, 42);
  }

  void shake(double force) { jolt_ = std::max(jolt_, force); }

  bool is_subject(const Party& party) const { return frame_.is_subject(party.player); }

  void appear(const Outcome& outcome, Point at) {
    if (outcome.actor.kind == KindId::none) return;
    const Role role = frame_.pack[outcome.actor.kind].role;
    if (role == Role::platform || role == Role::obstacle) return;
    const sf::Color colour = colour_of(frame_, outcome.actor);
    ripple(at, colour, 70 * grain_, 20);
    if (role == Role::player) {
      spray(at, colour, {.symbol = Symbol::spark, .count = 6, .speed = 4, .size = 14, .life = 28});
    }
  }

  void hit(const Outcome& outcome, Point at) {
    spray(at, colour_of(frame_, outcome.target),
          {.count = 5, .speed = 4.5, .size = 7, .life = 22, .gravity = 0.14});
    spray(at, sf::Color::White,
          {.symbol = Symbol::spark, .count = 2, .speed = 3, .size = 20, .life = 10});
    const std::string amount = fmt::format("-{}", outcome.amount);
    if (is_subject(outcome.target)) {
      caption(at, amount, 24, palette::harm);
      shake(0.7);
    } else if (outcome.target.kind != KindId::none && frame_.pack[outcome.target.kind].hp > 1) {
      const bool is_own = is_subject(outcome.actor);
      caption(at, amount, is_own ? 20 : 14, is_own ? sf::Color::White : palette::muted);
    }
  }

  void defeat(const Outcome& outcome, Point at) {
    if (outcome.target.kind == KindId::none) return;
    const sf::Color colour = colour_of(frame_, outcome.target);
    const double side = between(-1, 1);
    effects_.add(Remnant{outcome.target.kind, at, Point{side * 2, -5} * grain_, 0.34 * grain_,
                         std::copysign(0.16, side), colour},
                 34);
    ripple(at, sf::Color::White, 84 * grain_, 16);
    spray(at, dust, {.count = 5, .speed = 2.6, .size = 22, .life = 26});
    spray(at, colour, {.count = 10, .speed = 6.5, .size = 9, .life = 34, .gravity = 0.16});
    if (is_subject(outcome.target)) shake(1);
    if (is_subject(outcome.actor) && !is_subject(outcome.target)) {
      shake(outcome.target.player == PlayerId::none ? 0.3 : 0.55);
      if (const int score = frame_.pack[outcome.target.kind].score; score > 0) {
        caption(at - Point{0, 20 * grain_}, fmt::format("+{}", score), 24, palette::gold);
      }
      spray(
          at, palette::gold,
          {.symbol = Symbol::star, .count = 4, .speed = 6, .size = 20, .life = 36, .gravity = 0.1});
    }
  }

  void collect(const Outcome& outcome, Point at) {
    if (outcome.target.kind == KindId::none) return;
    const sf::Color colour = colour_of(frame_, outcome.target);
    effects_.add(Remnant{outcome.target.kind, at, {0, -1.8 * grain_}, 0, 0, colour}, 18);
    spray(at, colour, {.symbol = Symbol::spark, .count = 6, .speed = 3.6, .size = 15, .life = 26});
    const float size = is_subject(outcome.actor) ? 20 : 13;
    if (outcome.amount > 0) {
      caption(at, fmt::format("+{} ♥", outcome.amount), size, palette::heal);
    } else if (const int score = frame_.pack[outcome.target.kind].score; score > 0) {
      caption(at, fmt::format("+{}", score), size, palette::gold);
    }
  }

  // The skill's own sheet over an area, or a ring where it has none.
  void flash(SkillId skill, Point at, Point size, EntityId follows = EntityId::none) {
    const SkillArt& art = frame_.art[skill];
    if (art.flash.empty()) {
      ripple(at, art.colour, size.y, 14);
      flare(at, art.colour, size.y, 10);
    } else {
      effects_.add(Flash{skill, at, size, follows, presence_},
                   std::max(art.flash.idle.length(), 6.0));
    }
  }

  void use(const Outcome& outcome, Point at) {
    if (outcome.skill == SkillId::none) return;
    const sf::Color colour = frame_.art[outcome.skill].colour;
    const Point aim = heading(radians_of(outcome.aim));
    const double side = aim.x < 0 ? -1 : 1;
    const auto shot = [&](const Shot& /*shot*/) { muzzle(outcome, aim); };
    const auto area = [&](const Area& effect) {
      const double width = 2 * to_pixels(effect.radius);
      flash(outcome.skill, at, {width * side, width}, outcome.actor.entity);
    };
    const auto beam = [&](const Beam& effect) {
      const Point to = point_of(outcome.to);
      const double muzzle = std::min(20 * grain_, length_of(to - at));
      effects_.add(Ray{at + aim * muzzle, to, to_pixels(effect.width), colour}, 16);
      spray(to, colour, {.symbol = Symbol::spark, .count = 5, .speed = 4, .size = 12, .life = 18});
      if (is_subject(outcome.actor)) shake(0.4);
    };
    const auto cells = [&](const Cells& effect) { strike_cells(outcome.skill, effect, at, side); };
    std::visit(Overloaded{shot, area, beam, cells}, frame_.pack[outcome.skill].effect);
  }

  void muzzle(const Outcome& outcome, Point aim) {
    const SkillArt& art = frame_.art[outcome.skill];
    const Actor* actor = frame_.cast.find(outcome.actor.entity);
    if (!actor || art.held.empty()) return;
    const Point at = actor->at + aim * (art.held.frame_size.x * 0.42);
    flare(at, art.colour, 40 * grain_, 6);
    spray(at, art.colour, {.symbol = Symbol::spark, .size = 24, .life = 6});
  }

  void strike_cells(SkillId skill, const Cells& cells, Point at, double side) {
    const Point cell = point_of(frame_.map().terrain.cell_size());
    for (int row = 0; row < cells.rows && effects_.count() < max_effects; ++row) {
      for (int ahead = 0; ahead <= cells.ahead; ++ahead) {
        flash(skill, at + Point{ahead * side * cell.x, row * cell.y}, {cell.x * side, cell.y});
      }
    }
  }

  void impact(const Outcome& outcome, Point at) {
    if (outcome.skill == SkillId::none) return;
    const sf::Color colour = frame_.art[outcome.skill].colour;
    const auto* shot = std::get_if<Shot>(&frame_.pack[outcome.skill].effect);
    if (!shot || shot->blast == Fixed{}) {
      spray(at, colour,
            {.symbol = Symbol::spark, .count = 3, .speed = 2.6, .size = 12, .life = 14});
      return;
    }
    const double width = 2 * to_pixels(shot->blast);
    flare(at, colour, width * 1.6, 12);
    flash(outcome.skill, at, {width, width});
    ripple(at, dust, width * 1.15, 16);
    spray(at, palette::gold,
          {.symbol = Symbol::spark,
           .count = 10,
           .speed = 10,
           .size = 14,
           .life = 30,
           .gravity = 0.1});
    shake(0.85 * (1 - ramp(length_of(at - frame_.scene.focus), width / 2, frame_.lens.size.x / 2)));
  }

  const Frame& frame_;
  Effects& effects_;
  Random& random_;
  double grain_;
  double jolt_ = 0;
  float presence_ = 1;  // how much is made of what is being answered
};

}  // namespace

double react(const Frame& frame, Effects& effects, Random& random) {
  Reactor reactor(frame, effects, random);
  for (const Outcome& outcome : frame.scene.outcomes) reactor.answer(outcome);
  for (const Footfall& footfall : frame.cast.footfalls()) reactor.answer(footfall);
  return reactor.jolt();
}

}  // namespace fracas::view
