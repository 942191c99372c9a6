#include "server/bots/manoeuvre.hpp"

#include <algorithm>
#include <array>

#include "shared/base/overloaded.hpp"
#include "shared/sim/step.hpp"

namespace fracas::bots {
namespace {

constexpr Ticks ground_horizon{36};
constexpr Ticks air_horizon{110};  // a leap is followed until it lands
constexpr std::size_t places_ahead = 6;
constexpr std::size_t most_dangers = 8;

// Costs are in pixels still to go.
constexpr double tick_cost = 1.5;
constexpr double jump_cost = 6;
constexpr double off_route_cost = 60;
constexpr double prize_worth = 300;
constexpr double harm_cost = 1500;
constexpr double fall_cost = 20'000;

// Which way to push along one axis to stop at a point, given the distance that braking takes.
std::int32_t steer(Fixed gap, Fixed speed, Fixed top, Fixed braking) {
  const std::int32_t ticks_to_stop =
      braking > Fixed{} ? floor_divide(magnitude(speed), braking) : 0;
  const Fixed left = gap - scaled(speed, std::min(ticks_to_stop, 60), 2);
  return magnitude(left) * 2 <= top ? 0 : sign_of(left);
}

Direction steer_for(Vec target, const Kind& kind, const Entity& body) {
  const Vec gap = target - body.position;
  return std::visit(Overloaded{
                        [&](const Walk& walk) {
                          const bool in_air = !body.grounded && walk.air_acceleration > Fixed{};
                          const Fixed braking = in_air ? walk.air_acceleration : walk.acceleration;
                          return Direction{steer(gap.x, body.velocity.x, walk.speed, braking), 0};
                        },
                        [&](const Fly& fly) {
                          return Direction{
                              steer(gap.x, body.velocity.x, fly.speed, fly.acceleration),
                              steer(gap.y, body.velocity.y, fly.speed, fly.acceleration)};
                        },
                        [&](const auto&) { return Direction{sign_of(gap.x), sign_of(gap.y)}; },
                    },
                    kind.motion);
}

// Something harmful, expected to keep its course.
struct Danger {
  Box box;
  Vec velocity;
  Fixed gravity;
};

std::vector<Danger> dangers_noticed(const Situation& situation) {
  std::vector<const Entity*> harmful = situation.in_view;
  std::erase_if(harmful, [&](const Entity* other) {
    const Kind& kind = situation.pack[other->kind];
    const bool harms =
        kind.role == Role::monster
            ? kind.damage > 0
            : other->source != EntityId::none && is_foe(situation.pack, *other, situation.self);
    // By the pair of ids, so that what is overlooked stays overlooked.
    Random glance{std::uint64_t{number_of(other->id)} << 32 | number_of(situation.self.id)};
    return !harms || glance.below(100) >= situation.tuning.alert_percent ||
           situation.world.tick - other->born_at < situation.tuning.reaction;
  });
  std::ranges::stable_sort(harmful, {}, [&](const Entity* other) {
    return squared(other->position - situation.self.position);
  });
  harmful.resize(std::min(harmful.size(), most_dangers));

  std::vector<Danger> dangers;
  for (const Entity* other : harmful) {
    const bool fired = other->source != EntityId::none;
    dangers.push_back(
        {grown(hitbox_of(situation.pack, *other).bounds(), pixels(2)), other->velocity,
         fired ? std::get<Shot>(situation.pack[other->skill].effect).gravity : Fixed{}});
  }
  return dangers;
}

// The bot, the terrain and the platforms, in a world of their own.
World stage_for(const Situation& situation) {
  World stage{.tick = situation.world.tick,
              .match = situation.world.match,
              .entities = {situation.self},
              .players = {situation.player},
              .crumbles = situation.world.crumbles};
  // Without its invincibility, or it would walk into spikes that it can't leave in time.
  stage.entities.front().shielded_until = stage.entities.front().guarded_until = {};
  for (const Entity* other : situation.in_view) {
    if (situation.pack[other->kind].role == Role::platform) stage.entities.push_back(*other);
  }
  std::ranges::sort(stage.entities, {}, &Entity::id);
  return stage;
}

class Rehearsal {
 public:
  Rehearsal(const Situation& situation, const BotGoal& goal)
      : situation_(situation),
        places_(std::span{goal.route}.first(std::min(goal.route.size(), places_ahead))),
        dangers_(dangers_noticed(situation)),
        stage_(stage_for(situation)) {
    for (std::size_t i = places_.size() - 1; i > 0; --i) {
      to_go_[i - 1] =
          to_go_[i] + tick_cost * 8 + to_pixels(length_of(places_[i] - places_[i - 1])) * 1.5;
    }
    const Entity* subject = find_entity(situation.world, goal.subject);
    if (subject && situation.wants(*subject)) prize_ = hitbox_of(situation.pack, *subject).bounds();
  }

  std::span<const Vec> places() const { return places_; }

  // What staying put would cost, harm aside.
  double present_cost() const { return cost_at(situation_.self); }

  double cost_of(const Manoeuvre& manoeuvre) {
    world_ = stage_;
    double best = fall_cost;
    double harm = 0;
    std::int32_t hp = situation_.self.hp;
    for (Ticks t{1}; t <= air_horizon; ++t) {
      const Entity& body = act(manoeuvre);
      if (!in_play(body)) return fall_cost * 2 - t.count();
      // Later harm counts for less, since there is still time to think again.
      if (harm == 0 && (body.hp < hp || is_in_danger(body, t))) harm = harm_cost - 8 * t.count();
      hp = body.hp;
      best = std::min(best, cost_at(body) + tick_cost * t.count());
      if (t >= ground_horizon && (body.grounded || !situation_.walks())) break;
    }
    return best + harm +
           (manoeuvre.jump_at > stage_.tick && manoeuvre.jump_at != never ? jump_cost : 0);
  }

 private:
  const Entity& act(const Manoeuvre& manoeuvre) {
    const Entity& before = character_of(world_, world_.players.front());
    const Event keys{before.player, keys_for(manoeuvre, situation_.kind(), before, world_.tick)};
    predict(world_, situation_.pack, {&keys, 1});
    return character_of(world_, world_.players.front());
  }

  bool is_in_danger(const Entity& body, Ticks elapsed) const {
    const std::int32_t t = elapsed.count();
    const Box box = hitbox_of(situation_.pack, body).bounds();
    return elapsed <= ground_horizon && std::ranges::any_of(dangers_, [&](const Danger& danger) {
             const Vec sag{{}, scaled(danger.gravity, t * t, 2)};
             return overlap(box, swept(danger.box + (danger.velocity * t + sag), -danger.velocity));
           });
  }

  double cost_at(const Entity& body) const {
    if (prize_ && overlap(*prize_, hitbox_of(situation_.pack, body).bounds())) return -prize_worth;
    const auto cost_from = [&](std::size_t i) {
      return to_go_[i] + to_pixels(length_of(places_[i] - body.position));
    };
    // Nearness to a later place counts only once it is reached: a wall may lie between.
    double cost = cost_from(0) + off_route_cost;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (is_at(situation_, body, places_[i])) cost = std::min(cost, cost_from(i));
    }
    return cost;
  }

  const Situation& situation_;
  std::span<const Vec> places_;
  std::array<double, places_ahead> to_go_{};
  std::optional<Box> prize_;
  std::vector<Danger> dangers_;
  World stage_;
  World world_;
};

Manoeuvre imagine(const Situation& situation, Vec target) {
  Random& random = situation.random;
  const Tick next = situation.world.tick + Ticks{1};
  Manoeuvre idea{.target = target};
  if (random.below(3) != 0) {
    idea.opening.x = random.below(3) - 1;
    idea.opening.y = random.below(3) - 1;
    idea.steers_from = next + situation.up_to(Ticks{26});
  }
  const auto* walk = std::get_if<Walk>(&situation.kind().motion);
  if (!walk || walk->jumps == 0 || random.below(4) == 0) return idea;

  const Ticks to_apex{std::min(floor_divide(walk->jump_speed, std::max(walk->gravity, hair)), 40)};
  idea.jump_at = next + (random.below(2) == 0 ? Ticks{} : situation.up_to(Ticks{14}));
  idea.jump_for = random.below(3) == 0 ? Ticks{1} + situation.up_to(to_apex) : to_apex;
  if (walk->jumps > 1 && random.below(2) == 0) {
    idea.jump_again_at = idea.jump_at + idea.jump_for + Ticks{1} + situation.up_to(to_apex / 2);
  }
  return idea;
}

}  // namespace

Move keys_for(const Manoeuvre& manoeuvre, const Kind& kind, const Entity& body, Tick now) {
  const Tick next = now + Ticks{1};
  const auto is_jumping_since = [&](Tick start) {
    return start <= next && next < start + manoeuvre.jump_for;
  };
  return {
      next < manoeuvre.steers_from ? manoeuvre.opening : steer_for(manoeuvre.target, kind, body),
      is_jumping_since(manoeuvre.jump_at) || is_jumping_since(manoeuvre.jump_again_at)};
}

Manoeuvre choose_manoeuvre(const Situation& situation, const BotGoal& goal,
                           const Manoeuvre& present) {
  Rehearsal rehearsal{situation, goal};
  const std::span<const Vec> places = rehearsal.places();
  Manoeuvre best = present;
  double least = rehearsal.cost_of(present);
  const auto consider = [&](const Manoeuvre& idea) {
    const double cost = rehearsal.cost_of(idea);
    if (cost >= least) return;
    least = cost;
    best = idea;
  };
  consider({.target = places.back()});
  if (places.size() > 2) consider({.target = places[1]});
  // Most of the time one of those will do, which is what keeps bots cheap.
  if (least < std::max(rehearsal.present_cost() - off_route_cost, 0.0)) return best;

  const Entity* subject = find_entity(situation.world, goal.subject);
  const bool reaches_for_prize = subject && situation.wants(*subject) && goal.route.size() <= 2;
  for (int idea = 0; idea < situation.tuning.ideas; ++idea) {
    const std::size_t ahead =
        std::min<std::size_t>(1 + situation.random.below(3U) / 2, places.size() - 1);
    consider(
        imagine(situation, reaches_for_prize && idea % 2 == 0 ? subject->position : places[ahead]));
  }
  return best;
}

}  // namespace fracas::bots
