#include "client/view/emitter.hpp"

#include "client/view/reactions.hpp"

namespace fracas::view {
namespace {

constexpr float least_presence_for_captions = 0.7F;

Point over_the_middle(const FrameContext& frame, Point at) {
  return at - Point{0, 14 * frame.art.grain};
}

}  // namespace

double Emitter::emit_all() {
  for (const Outcome& outcome : frame_.scene.outcomes) answer(outcome);
  for (const Footfall& footfall : frame_.animator.footfalls()) answer(footfall);
  return jolt_;
}

void Emitter::answer(const Outcome& outcome) {
  const Point at = frame_.animator.place_of(outcome);
  // A beam may come from far outside.
  const double reach = frame_.viewport.size.x * (outcome.type == OutcomeType::use ? 1 : 0.1);
  if (!frame_.viewport.shows(at, reach)) return;
  const bool is_own = frame_.involves_subject(outcome);
  presence_ = is_own ? 1 : 1 - 0.6F * frame_.crowding;
  if (const auto effects = reaction_to(outcome.type).effects) effects(*this, outcome, at);
}

void Emitter::answer(const Footfall& footfall) {
  constexpr double upward = -full_circle / 4;
  const Point at = footfall.at;
  if (!frame_.viewport.shows(at, 0)) return;
  presence_ = frame_.is_subject(footfall.player) ? 1 : 1 - frame_.crowding;
  switch (footfall.type) {
    case Footfall::Type::stride:
      spray(at, dust, {.speed = 0.8, .size = 8, .life = 18, .direction = upward, .spread = 2});
      break;
    case Footfall::Type::air_jump:
      ripple(at, dust, 44 * frame_.art.grain, 16);
      break;
    case Footfall::Type::jump:
    case Footfall::Type::landing:
      for (const double side : {-0.25, full_circle / 2 + 0.25}) {
        spray(at, dust,
              {.count = 2, .speed = 2.4, .size = 10, .life = 20, .direction = side, .spread = 0.5});
      }
      break;
  }
}

double Emitter::between(double low, double high) {
  return std::lerp(low, high, random_.below(1000) / 1000.0);
}

void Emitter::spray(Point at, sf::Color colour, const Spray& how) {
  for (auto left = std::lround(static_cast<float>(how.count) * presence_); left > 0; --left) {
    const Point way = heading(how.direction + between(-0.5, 0.5) * how.spread);
    const double size = how.size * between(0.6, 1.2) * frame_.art.grain;
    effects_.add(Particle{.symbol = how.symbol,
                          .at = at,
                          .velocity = way * (how.speed * between(0.4, 1.1) * frame_.art.grain),
                          .gravity = how.gravity * frame_.art.grain,
                          .first_size = size,
                          .last_size = size / 4,
                          .colour = mixed(colour, faded(sf::Color::White, 0.9F),
                                          static_cast<float>(between(0, 0.3)))},
                 how.life * between(0.7, 1.2));
  }
}

void Emitter::ripple(Point at, sf::Color colour, double size, double life) {
  effects_.add(Particle{Symbol::ring, at, {}, 0, size / 4, size, faded(colour, presence_)}, life);
}

void Emitter::flare(Point at, sf::Color colour, double size, double life) {
  effects_.add(Particle{Symbol::glow, at, {}, 0, size, size / 2, colour, Blend::light}, life);
}

void Emitter::caption(Point at, std::string text, float size, sf::Color colour) {
  if (presence_ < least_presence_for_captions) return;
  effects_.captions().add(frame_, {std::move(text), over_the_middle(frame_, at), size, colour});
}

void Emitter::damage(Point at, const Outcome& hit, float size, sf::Color colour) {
  if (presence_ < least_presence_for_captions) return;
  effects_.captions().add_damage(
      frame_, {{}, over_the_middle(frame_, at), size, colour, hit.target.entity, hit.amount});
}

void Emitter::flash(SkillId skill, Point at, Point size, EntityId follows) {
  const SkillArt& art = frame_.art[skill];
  if (art.flash.empty()) {
    ripple(at, art.colour, size.y, 14);
    flare(at, art.colour, size.y, 10);
  } else {
    effects_.add(Flash{skill, at, size, follows, presence_},
                 std::max(art.flash.idle.length(), 6.0));
  }
}

}  // namespace fracas::view
