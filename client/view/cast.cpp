#include "client/view/cast.hpp"

namespace fracas::view {
namespace {

constexpr double memory_ticks = 30;
// About the longest that others are drawn in the past.
constexpr double hindsight_ticks = 15;
constexpr double blink_ticks = 5;
constexpr double slowest_glide_ticks = 12;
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
Point stretch_of(const Figure& figure, double since_landing) {
  const double rush = figure.grounded ? 0 : 0.14 * ramp(std::abs(figure.velocity.y), 2, 12);
  const double height = 1 + rush - 0.24 * (1 - eased(ramp(since_landing, 0, 16)));
  return {2 - height, height};
}

const Clip& clip_for(const Sheet& sheet, const Kind& kind, const Actor& actor) {
  const Figure& figure = *actor.figure;
  const auto or_idle = [&](const Clip& clip) -> const Clip& {
    return clip.empty() ? sheet.idle : clip;
  };
  if (figure.giving_way && !sheet.giving_way.empty()) return sheet.giving_way;
  if (std::holds_alternative<Walk>(kind.motion) && !figure.grounded) {
    return or_idle(figure.velocity.y < 0 ? sheet.jump : sheet.fall);
  }
  return actor.moving ? or_idle(sheet.run) : sheet.idle;
}

}  // namespace

void Cast::update(const Pack& pack, const Scene& scene, double now) {
  const double elapsed = now - now_;
  now_ = now;
  ++updates_;
  cell_size_ = point_of(pack[scene.match.map].terrain.cell_size());
  actors_.clear();
  footfalls_.clear();
  for (const Outcome& outcome : scene.outcomes) note(outcome, elapsed);
  for (const Figure& figure : scene.figures) {
    if (!is_gone(figure)) actors_.push_back(follow(pack, figure, elapsed));
  }
  // Time may stand still while a server names ever new entities.
  const bool has_too_many = memories_.size() > actors_.size() + max_absent_memories;
  std::erase_if(memories_, [&](const auto& entry) {
    const Memory& memory = entry.second;
    return now - memory.touched_at > memory_ticks || (has_too_many && memory.seen_in != updates_);
  });
}

const Actor* Cast::find(EntityId entity) const {
  const auto found = memories_.find(entity);
  if (found == memories_.end() || found->second.seen_in != updates_) return nullptr;
  return &actors_[found->second.place];
}

Point Cast::place_of(const Outcome& outcome) const {
  const auto found = memories_.find(outcome.target.entity);
  const bool is_blow = outcome.type == OutcomeType::hit || outcome.type == OutcomeType::defeat;
  if (!is_blow || found == memories_.end()) return point_of(outcome.at);
  return found->second.was_at.value_or(point_of(outcome.at));
}

void Cast::note(const Outcome& outcome, double elapsed) {
  const bool is_of_actor = outcome.type == OutcomeType::spawn || outcome.type == OutcomeType::use;
  Memory& memory = memory_of((is_of_actor ? outcome.actor : outcome.target).entity);
  const bool was_just_seen = memory.seen_in + 1 == updates_ && elapsed < hindsight_ticks / 3;
  memory.was_at = was_just_seen ? std::optional{memory.at} : std::nullopt;
  switch (outcome.type) {
    case OutcomeType::spawn:
    case OutcomeType::drop:
      memory.spawned_at = now_;
      memory.gone_at = memory.hurt_at = -long_ago;
      break;
    case OutcomeType::hit:
      memory.hurt_at = now_;
      break;
    case OutcomeType::defeat:
    case OutcomeType::collect:
      memory.gone_at = now_;
      break;
    case OutcomeType::use:
      memory.attacked_at = now_;
      break;
    default:
      break;
  }
}

// Its end was told, and the scene has yet to catch up.
bool Cast::is_gone(const Figure& figure) const {
  const auto found = memories_.find(figure.id);
  return found != memories_.end() && now_ - found->second.gone_at < hindsight_ticks;
}

Cast::Memory& Cast::memory_of(EntityId entity) {
  Memory& memory = memories_[entity];
  memory.touched_at = now_;
  return memory;
}

Actor Cast::follow(const Pack& pack, const Figure& figure, double elapsed) {
  const Kind& kind = pack[figure.kind];
  Memory& memory = memory_of(figure.id);
  const bool continues = memory.seen_in + 1 == updates_ && memory.spawned_at != now_;
  Actor actor{.figure = &figure, .at = figure.position};
  actor.moving = std::abs(figure.velocity.x) > slowest_run;

  if (const auto* step = std::get_if<GridStep>(&kind.motion); step && continues) {
    actor.at = glided(memory.at, figure.position, cell_size_, *step, elapsed);
    actor.moving = length_of(figure.position - memory.at) > 0;
  } else if (const auto* walk = std::get_if<Walk>(&kind.motion)) {
    if (continues && kind.role != Role::item) watch_feet(kind, *walk, figure, memory);
    actor.stretch = stretch_of(figure, now_ - memory.landed_at);
  }

  if (!continues) memory.first_seen_at = now_;
  memory.place = actors_.size();
  memory.seen_in = updates_;
  memory.at = actor.at;
  memory.velocity = figure.velocity;
  memory.grounded = figure.grounded;
  actor.since_seen = now_ - memory.first_seen_at;
  actor.since_spawn = now_ - memory.spawned_at;
  actor.since_hurt = now_ - memory.hurt_at;
  actor.since_attack = now_ - memory.attacked_at;
  return actor;
}

void Cast::watch_feet(const Kind& kind, const Walk& walk, const Figure& figure, Memory& memory) {
  constexpr double stride_ticks = 12;
  constexpr double knockback_ticks = 8;
  const auto report = [&](Footfall::Type type) {
    const Point feet = figure.position + Point{0, to_pixels(kind.hitbox.bounds().bottom)};
    footfalls_.push_back({type, feet, figure.player});
  };
  const double push = to_pixels(walk.jump_speed);
  const bool springs = walk.jumps > 0 && figure.velocity.y < -push / 2 &&
                       figure.velocity.y < memory.velocity.y - push / 4 &&
                       now_ - std::max(memory.hurt_at, memory.jumped_at) > knockback_ticks;
  if (springs) {
    memory.jumped_at = now_;
    report(memory.grounded ? Footfall::Type::jump : Footfall::Type::air_jump);
  } else if (figure.grounded && !memory.grounded && memory.velocity.y > softest_landing) {
    memory.landed_at = now_;
    report(Footfall::Type::landing);
  } else if (figure.grounded && std::abs(figure.velocity.x) > 2 &&
             now_ - memory.strode_at > stride_ticks) {
    memory.strode_at = now_;
    report(Footfall::Type::stride);
  }
}

int frame_for(const Sheet& sheet, const Kind& kind, const Actor& actor, double now) {
  const Figure& figure = *actor.figure;
  if (actor.since_hurt < sheet.hurt_time && !sheet.hurt.empty()) {
    return sheet.hurt.frame_at(actor.since_hurt);
  }
  if (figure.strides) return sheet.idle.frame_number(static_cast<std::size_t>(*figure.strides));
  // Each has a phase of its own, so that a crowd doesn't blink as one.
  const double phase = number_of(figure.id) % 64 * 7;
  return clip_for(sheet, kind, actor).frame_at(now + phase);
}

bool blinks_out(const Figure& figure, double tick) {
  return figure.invincible && std::fmod(tick, 2 * blink_ticks) >= blink_ticks;
}

}  // namespace fracas::view
