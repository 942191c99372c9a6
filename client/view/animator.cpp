#include "client/view/animator.hpp"

#include <bit>

#include "client/view/reactions.hpp"

namespace fracas::view {
namespace {

constexpr double history_ticks = 30;
// About the longest that others are drawn in the past.
constexpr double interpolation_ticks = 15;
constexpr double blink_ticks = 5;
constexpr double slowest_glide_ticks = 12;
constexpr double cast_ticks = 4;
constexpr double reel_in_ticks = 6;
constexpr double door_ticks = 6;
constexpr double slowest_run = 0.2;
constexpr double softest_landing = 2.5;

// A step takes until the next may start, so a held key moves evenly.
Point glided(Point from, Point to, Point cell, const GridStep& step, double elapsed) {
  const Point way = to - from;
  const double cells = std::max(std::abs(way.x) / cell.x, std::abs(way.y) / cell.y);
  if (cells == 0 || cells > 3) return to;
  const double ticks = std::min<double>(step.interval.count(), slowest_glide_ticks);
  const double covered = elapsed / ticks * std::max(1.0, cells);
  return covered >= cells ? to : from + way * (covered / cells);
}

// Tall in a fast rise or fall, and flat for a moment on landing.
Point stretch_of(const EntityState& state, double since_landing) {
  const double rush = state.is(EntityFlags::grounded)
                          ? 0
                          : 0.14 * ramp(std::abs(point_of(state.velocity).y), 2, 12);
  const double height = 1 + rush - 0.24 * (1 - eased(ramp(since_landing, 0, 16)));
  return {2 - height, height};
}

const Clip& clip_for(const Sheet& sheet, const Kind& kind, const AnimatedEntity& entity) {
  const EntityState& state = *entity.state;
  const auto or_idle = [&](const Clip& clip) -> const Clip& {
    return clip.empty() ? sheet.idle : clip;
  };
  if (state.is(EntityFlags::giving_way) && !sheet.giving_way.empty()) return sheet.giving_way;
  if (std::holds_alternative<Walk>(kind.motion) && !state.is(EntityFlags::grounded)) {
    return or_idle(point_of(state.velocity).y < 0 ? sheet.jump : sheet.fall);
  }
  return entity.moving ? or_idle(sheet.run) : sheet.idle;
}

}  // namespace

void Animator::update(const Pack& pack, const Scene& scene, double now) {
  const double elapsed = now - now_;
  now_ = now;
  ++updates_;
  cell_size_ = point_of(pack[scene.match.map].terrain.cell_size());
  entities_.clear();
  footfalls_.clear();
  for (const Outcome& outcome : scene.outcomes) note(pack, outcome, elapsed);
  for (const EntityState& state : scene.entities) {
    if (!is_gone(state)) entities_.push_back(follow(pack, state, elapsed));
  }
  follow_carriers();
  move_doors(scene.match.open_doors, updates_ == 2 ? long_ago : elapsed);
  // Time may stand still while a server names ever new entities.
  const bool has_too_many = histories_.size() > entities_.size() + max_absent_histories;
  std::erase_if(histories_, [&](const auto& entry) {
    const History& history = entry.second;
    return now - history.touched_at > history_ticks ||
           (has_too_many && history.seen_in != updates_);
  });
}

const AnimatedEntity* Animator::find(EntityId entity) const {
  const auto found = histories_.find(entity);
  if (found == histories_.end() || found->second.seen_in != updates_) return nullptr;
  return &entities_[found->second.place];
}

Point Animator::place_of(const Outcome& outcome) const {
  const auto found = histories_.find(outcome.target.entity);
  const bool is_blow = outcome.type == OutcomeType::hit || outcome.type == OutcomeType::defeat;
  if (!is_blow || found == histories_.end()) return point_of(outcome.at);
  return found->second.was_at.value_or(point_of(outcome.at));
}

float Animator::openness_of(const Zone& zone) const {
  return zone.door == 0 ? 0 : doors_[static_cast<std::size_t>(std::countr_zero(zone.door))];
}

void Animator::move_doors(DoorSet open, double elapsed) {
  const float step = ramp(elapsed, 0, door_ticks);
  for (float& door : doors_) {
    door = std::clamp(door + ((open & 1U) != 0 ? step : -step), 0.F, 1.F);
    open >>= 1U;
  }
}

// A prop is drawn in the past, and its carrier may be predicted.
void Animator::follow_carriers() {
  for (AnimatedEntity& entity : entities_) {
    if (entity.state->carrier == EntityId::none) continue;
    if (const AnimatedEntity* carrier = find(entity.state->carrier)) entity.at = carrier->at;
  }
}

Rope Animator::follow_rope(const EntityState& state, History& history) const {
  const bool was_hooked = std::exchange(history.hooked, state.is(EntityFlags::hooked));
  if (history.hooked) {
    // The outcome of the cast may have been lost. Who comes into view cast it long ago.
    const bool was_seen = history.seen_in + 1 == updates_;
    if (was_seen && !was_hooked && now_ - history.cast_at > cast_ticks) history.cast_at = now_;
    history.rope_end = point_of(state.anchor);
    history.held_at = now_;
  }
  const double slack = now_ - std::max(history.held_at, history.cast_at + cast_ticks);
  return {history.rope_end,
          std::min(ramp(now_ - history.cast_at, -1, cast_ticks), ramp(slack, reel_in_ticks, 0))};
}

void Animator::note(const Pack& pack, const Outcome& outcome, double elapsed) {
  History& history = history_of(outcome.subject().entity);
  if (outcome.type == OutcomeType::use && outcome.skill != SkillId::none &&
      std::holds_alternative<Hook>(pack[outcome.skill].effect)) {
    if (!history.hooked) history.cast_at = now_;
    history.rope_end = point_of(outcome.to);
    return;
  }
  const bool was_just_seen = history.seen_in + 1 == updates_ && elapsed < interpolation_ticks / 3;
  history.was_at = was_just_seen ? std::optional{history.at} : std::nullopt;
  switch (reaction_to(outcome.type).gesture) {
    case Gesture::appear:
      history.spawned_at = now_;
      history.gone_at = history.hurt_at = -long_ago;
      break;
    case Gesture::flinch:
      history.hurt_at = now_;
      break;
    case Gesture::recoil:
      history.attacked_at = now_;
      break;
    case Gesture::vanish:
      history.gone_at = now_;
      break;
    case Gesture::none:
      break;
  }
}

// Its end was told, and the scene has yet to catch up.
bool Animator::is_gone(const EntityState& state) const {
  const auto found = histories_.find(state.id);
  return found != histories_.end() && now_ - found->second.gone_at < interpolation_ticks;
}

Animator::History& Animator::history_of(EntityId entity) {
  History& history = histories_[entity];
  history.touched_at = now_;
  return history;
}

AnimatedEntity Animator::follow(const Pack& pack, const EntityState& state, double elapsed) {
  const Kind& kind = pack[state.kind];
  History& history = history_of(state.id);
  // Who has teleported swells into being, as after a spawn.
  if (std::exchange(history.born_at, state.born_at) != state.born_at &&
      history.seen_in + 1 == updates_) {
    history.spawned_at = now_;
    history.cast_at = history.held_at = -long_ago;
  }
  const bool continues = history.seen_in + 1 == updates_ && history.spawned_at != now_;
  AnimatedEntity entity{.state = &state, .at = point_of(state.position)};
  entity.moving = std::abs(point_of(state.velocity).x) > slowest_run;

  if (const auto* step = std::get_if<GridStep>(&kind.motion); step && continues) {
    entity.at = glided(history.at, point_of(state.position), cell_size_, *step, elapsed);
    entity.moving = length_of(point_of(state.position) - history.at) > 0;
  } else if (const auto* walk = std::get_if<Walk>(&kind.motion)) {
    if (continues && kind.role != Role::item) watch_feet(kind, *walk, state, history);
    entity.stretch = stretch_of(state, now_ - history.landed_at);
  }

  entity.rope = follow_rope(state, history);
  if (!continues) history.first_seen_at = now_;
  history.place = entities_.size();
  history.seen_in = updates_;
  history.at = entity.at;
  history.velocity = point_of(state.velocity);
  history.grounded = state.is(EntityFlags::grounded);
  entity.since_seen = now_ - history.first_seen_at;
  entity.since_spawn = now_ - history.spawned_at;
  entity.since_hurt = now_ - history.hurt_at;
  entity.since_attack = now_ - history.attacked_at;
  return entity;
}

void Animator::watch_feet(const Kind& kind, const Walk& walk, const EntityState& state,
                          History& history) {
  constexpr double stride_ticks = 12;
  constexpr double knockback_ticks = 8;
  const auto report = [&](Footfall::Type type) {
    const Point feet = point_of(state.position) + Point{0, to_pixels(kind.hitbox.bounds().bottom)};
    footfalls_.push_back({type, feet, state.player});
  };
  const double push = to_pixels(walk.jump_speed);
  const bool springs = walk.jumps > 0 && !state.is(EntityFlags::hooked) &&
                       point_of(state.velocity).y < -push / 2 &&
                       point_of(state.velocity).y < history.velocity.y - push / 4 &&
                       now_ - std::max(history.hurt_at, history.jumped_at) > knockback_ticks;
  if (springs) {
    history.jumped_at = now_;
    report(history.grounded ? Footfall::Type::jump : Footfall::Type::air_jump);
  } else if (state.is(EntityFlags::grounded) && !history.grounded &&
             history.velocity.y > softest_landing) {
    history.landed_at = now_;
    report(Footfall::Type::landing);
  } else if (state.is(EntityFlags::grounded) && std::abs(point_of(state.velocity).x) > 2 &&
             now_ - history.strode_at > stride_ticks) {
    history.strode_at = now_;
    report(Footfall::Type::stride);
  }
}

int frame_for(const Sheet& sheet, const Kind& kind, const AnimatedEntity& entity, double now) {
  const EntityState& state = *entity.state;
  if (entity.since_hurt < sheet.hurt_time && !sheet.hurt.empty()) {
    return sheet.hurt.frame_at(entity.since_hurt);
  }
  if (state.is(EntityFlags::marching))
    return sheet.idle.frame_number(static_cast<std::size_t>(state.strides));
  // Each has a phase of its own, so that a crowd doesn't blink as one.
  const double phase = number_of(state.id) % 64 * 7;
  return clip_for(sheet, kind, entity).frame_at(now + phase);
}

bool blinks_out(const EntityState& state, double tick) {
  return state.is(EntityFlags::invincible) && std::fmod(tick, 2 * blink_ticks) >= blink_ticks;
}

bool is_shielded(const Pack& pack, const AnimatedEntity& entity, double tick) {
  const EntityState& state = *entity.state;
  if (!state.is(EntityFlags::invincible) || state.kind != pack.player_kind) return false;
  const double grace =
      std::max(pack.rules.invincibility, pack.rules.entry_time).count() + interpolation_ticks;
  const auto shields = [](const auto& giver) { return giver.effect && giver.effect->shield; };
  return std::min(tick - state.born_at.number, entity.since_hurt) > grace &&
         (pack.script || std::ranges::any_of(pack.kinds, shields) ||
          std::ranges::any_of(pack.zone_classes, shields));
}

}  // namespace fracas::view
