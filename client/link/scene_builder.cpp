#include "client/link/scene_builder.hpp"

#include <algorithm>
#include <cmath>

#include "client/scene/interpolation.hpp"
#include "shared/sim/capture.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

constexpr std::chrono::duration<double> error_half_life{0.05};
// In pixels. A larger error shows at once, as sliding so far would look worse.
constexpr double largest_faded_error = 200;
// Outcomes that wait for a frame.
constexpr std::size_t max_waiting_outcomes = 4096;
constexpr Ticks unreliable_expiry{30};

std::vector<EntityState> entities_in_play(const World& world, const Pack& pack) {
  std::vector<EntityState> entities;
  for (const Entity& entity : world.entities) {
    if (in_play(entity)) entities.push_back(state_of(entity, world, pack));
  }
  return entities;
}

std::vector<EntityState> shuttles_among(std::span<const EntityState> entities, const Pack& pack) {
  std::vector<EntityState> shuttles;
  std::ranges::copy_if(entities, std::back_inserter(shuttles), [&](const EntityState& state) {
    const Kind& kind = pack[state.kind];
    return kind.role == Role::platform && std::holds_alternative<Shuttle>(kind.motion);
  });
  return shuttles;
}

EntityState* find_character(std::vector<EntityState>& entities, PlayerId player, const Pack& pack) {
  const auto found = std::ranges::find_if(entities, [&](const EntityState& state) {
    return state.player == player && state.kind == pack.player_kind;
  });
  return found == entities.end() ? nullptr : &*found;
}

}  // namespace

void SceneBuilder::take(const Snapshot& snapshot, const Pack& pack) {
  if (std::exchange(match_number_, snapshot.match_state.match_number) != match_number_) {
    interrupt();
    reliable_.clear();
  }
  interpolation_.add(snapshot, pack);
  has_news_ = true;
  for (const TimedOutcome& timed : snapshot.reliable) {
    if (!was_predicted(timed, snapshot.match_state) && reliable_.size() < max_waiting_outcomes) {
      reliable_.push_back(timed.outcome);
    }
  }
  for (const TimedOutcome& outcome : snapshot.unreliable) {
    if (unreliable_.size() < max_waiting_outcomes) unreliable_.push_back(outcome);
  }
}

void SceneBuilder::interrupt() {
  interpolation_ = {};
  prediction_.reset();
  error_ = {};
  unreliable_.clear();
}

void SceneBuilder::next_frame() {
  if (scene_) scene_->outcomes.clear();
}

bool SceneBuilder::was_predicted(const TimedOutcome& timed, const MatchState& match_state) {
  const Outcome& outcome = timed.outcome;
  return outcome.type == OutcomeType::use && match_state.own &&
         outcome.actor.player == match_state.own->player.id &&
         predicted_uses_.confirm(timed.room_tick, outcome.skill);
}

bool SceneBuilder::reconcile(const Snapshot& snapshot, const Pack& pack,
                             const CommandBuilder& commands) {
  const MatchState& match_state = snapshot.match_state;
  const RoomTick target = match_state.hold == Hold::none ? commands.closed() : snapshot.room_tick;
  if (!has_news_) {
    if (prediction_) prediction_->run_to(target, commands.queue());
    return false;
  }
  has_news_ = false;
  std::optional<Prediction> earlier = std::exchange(prediction_, std::nullopt);
  if (!is_watching(match_state.own)) prediction_ = Prediction::from(snapshot, pack);
  if (!prediction_) return false;

  // The two are compared where the earlier one stood, which is what the player has seen.
  bool corrected = false;
  if (earlier && earlier->room_tick() <= target && match_state.hold == Hold::none) {
    prediction_->run_to(earlier->room_tick(), commands.queue());
    const Entity& was = earlier->character();
    const Entity& is = prediction_->character();
    const bool same_life = in_play(was) && in_play(is) && was.born_at == is.born_at;
    corrected = same_life && prediction_->room_tick() == earlier->room_tick() &&
                was.position != is.position;
    if (corrected) {
      const Point jump = point_of(was.position - is.position);
      error_ = {error_.x + jump.x, error_.y + jump.y};
    }
    if (!same_life || std::hypot(error_.x, error_.y) > largest_faded_error) error_ = {};
  }
  prediction_->run_to(target, commands.queue());
  return corrected;
}

void SceneBuilder::compose(const Snapshot& snapshot, const Pack& pack,
                           const CommandBuilder& commands, Clocks clocks) {
  const MatchState& match_state = snapshot.match_state;
  Scene& scene = scene_ ? *scene_ : scene_.emplace();
  others_at_ = interpolation_.covered(clocks.behind);
  scene.entities.clear();
  scene.view_top = interpolation_.draw(others_at_, scene.entities);
  const double age = match_state.hold == Hold::none
                         ? static_cast<double>(snapshot.room_tick.number) - others_at_
                         : 0;
  scene.tick = std::max(0.0, match_state.tick.number - age);
  scene.match = match_state.match;
  scene.crumbles = match_state.crumbles;
  scene.readings = match_state.readings;
  scene.markers = match_state.markers;
  scene.own = match_state.own ? std::optional{match_state.own->player} : std::nullopt;
  scene.objective = scene.own ? scene.own->objective.zone : ZoneId::none;
  scene.timers = match_state.own ? timers_of(match_state.own->character) : EffectTimers{};
  if (prediction_) draw_predicted(pack, commands, clocks);

  if (const EntityState* subject = find_character(scene.entities, match_state.followed, pack)) {
    scene.focus = point_of(subject->position);
  } else if (!is_watching(match_state.own)) {
    scene.focus = point_of(match_state.own->character.position);
  }
  release_outcomes();
}

// Draws between the closed room tick and a guess at the next, so that a press shows in its own
// frame.
void SceneBuilder::draw_predicted(const Pack& pack, const CommandBuilder& commands, Clocks clocks) {
  Scene& scene = *scene_;
  const World& world = prediction_->world();
  const PlayerId own = prediction_->player().id;
  const bool is_current =
      prediction_->room_tick() == commands.closed() && !prediction_->is_exhausted();
  const Prediction::Guess guess =
      is_current ? prediction_->guess(commands.draft()) : Prediction::Guess{world, {}};
  const double part =
      is_current
          ? std::clamp(clocks.ahead - static_cast<double>(commands.closed().number), 0.0, 1.0)
          : 0;

  const std::vector<EntityState> shuttles = shuttles_among(scene.entities, pack);
  std::erase_if(scene.entities, [&](const EntityState& state) {
    return is_predicted(pack[state.kind]) || state.id == prediction_->character().id;
  });
  std::vector<EntityState> next = entities_in_play(guess.world, pack);
  const std::size_t others = scene.entities.size();
  blend(entities_in_play(world, pack), next, part, scene.entities);
  for (const EntityState& was : shuttles) {
    const auto is = std::ranges::find(scene.entities, was.id, &EntityState::id);
    if (is != scene.entities.end())
      carry_riders(pack, was, *is, std::span{scene.entities}.first(others));
  }
  for (const EntityState& state : next) {
    // One that is fired in this tick is still on its way from the muzzle.
    if (state.id >= world.match.next_entity) scene.entities.push_back(moved_on(state, part - 1));
  }

  const double kept = std::exp2(-clocks.elapsed / error_half_life);
  error_ = {error_.x * kept, error_.y * kept};
  if (EntityState* character = find_character(scene.entities, own, pack)) {
    const Vec position = character->position + Vec{from_pixels(error_.x), from_pixels(error_.y)};
    if (const EntityState* coming = find_character(next, own, pack)) *character = *coming;
    character->position = position;
  }
  scene.tick = world.tick.number + part;
  scene.view_top =
      std::lerp(to_pixels(world.match.view_top), to_pixels(guess.world.match.view_top), part);
  scene.crumbles = world.crumbles;
  scene.match.open_doors = world.match.open_doors;
  scene.own = guess.world.players.front();
  scene.timers = timers_of(prediction_->character());

  for (const Outcome& outcome : guess.outcomes) {
    if (outcome.type == OutcomeType::use &&
        predicted_uses_.add(commands.draft().room_tick, outcome.skill))
      scene.outcomes.push_back(outcome);
  }
}

// What involves the player shows at once; the rest when the entities have caught up with it.
void SceneBuilder::release_outcomes() {
  Outcomes& outcomes = scene_->outcomes;
  std::ranges::move(reliable_, std::back_inserter(outcomes));
  reliable_.clear();
  for (; !unreliable_.empty(); unreliable_.pop_front()) {
    const double age = others_at_ - static_cast<double>(unreliable_.front().room_tick.number);
    if (age < 0) break;
    if (age <= unreliable_expiry.count())
      outcomes.push_back(std::move(unreliable_.front().outcome));
  }
}

void SceneBuilder::name_outcomes(const Scoreboard& scoreboard) {
  for (Outcome& outcome : scene_->outcomes) {
    for (Party* party : {&outcome.actor, &outcome.target}) {
      if (party->player != PlayerId::none && party->name.empty()) {
        party->name = scoreboard.name_of(party->player);
      }
    }
  }
}

void SceneBuilder::show_aim(Angle aim) {
  if (!scene_->own) return;
  const auto character =
      std::ranges::find(scene_->entities, scene_->own->character, &EntityState::id);
  if (character != scene_->entities.end()) character->aim = aim;
}

}  // namespace fracas
