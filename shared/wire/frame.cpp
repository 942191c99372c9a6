#include "shared/wire/frame.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

// In a larger room a feed of everybody's news could be neither sent nor read.
constexpr std::size_t most_players_with_one_feed = 64;

// Clients draw foreseen entities ahead of time, so these come into view sooner.
constexpr Ticks foresight{10};

constexpr Box everywhere = box_around({}, {farthest, farthest});

Box reach_of(const Outcome& outcome, const World& world) {
  const bool is_news =
      outcome.type == OutcomeType::join || outcome.type == OutcomeType::leave ||
      (outcome.type == OutcomeType::defeat && outcome.target.player != PlayerId::none);
  if (is_news && world.players.size() <= most_players_with_one_feed) return everywhere;
  const Box point = box_around(outcome.at, {hair, hair});
  return outcome.to == Vec{} ? point : swept(point, outcome.to - outcome.at);
}

Frame::Presence presence_of(Box box, const Kind& kind) {
  return {{static_cast<float>(box.centre().x.units), static_cast<float>(box.centre().y.units)},
          kind.role == Role::projectile ? 0.5F : 1.0F};
}

std::size_t rumour_slot_of(Beat beat) {
  return static_cast<std::size_t>(beat.number) % std::size_t{Frame::rumour_life.count()};
}

}  // namespace

bool concerns_everyone(const Outcome& outcome) {
  return outcome.type == OutcomeType::end || outcome.type == OutcomeType::wave;
}

void Frame::spread(const Outcomes& outcomes, const World& world, Beat beat) {
  Rumours& rumours = rumours_[rumour_slot_of(beat)];
  rumours.beat = beat;
  rumours.list.clear();
  rumours.codes.truncate(0);
  for (const Outcome& outcome : outcomes) {
    if (concerns_everyone(outcome)) continue;
    rumours.list.push_back(
        {reach_of(outcome, world), outcome.actor.player, outcome.target.player,
         rumours.codes.record([&] { write_outcome(outcome, lens_, rumours.codes); })});
  }
}

const Frame::Rumours* Frame::rumours_of(Beat beat) const {
  const Rumours& rumours = rumours_[rumour_slot_of(beat)];
  return rumours.beat == beat ? &rumours : nullptr;
}

void Frame::capture(const World& world, Beat beat) {
  beat_ = beat;
  std::swap(previous_, sightings_);
  std::swap(previous_versions_, versions_);
  sightings_.clear();
  versions_.clear();
  presences_.clear();
  items_.clear();
  std::size_t earlier = 0;
  for (const Entity& entity : world.entities) {
    if (!in_play(entity)) continue;
    const Sighting seen = lens_.sight(entity, world.tick, beat);
    while (earlier < previous_.size() && previous_[earlier].id < entity.id) ++earlier;
    const bool holds = earlier < previous_.size() && previous_[earlier].id == entity.id &&
                       lens_.still_holds(previous_[earlier], seen);
    const Box box = grown(hitbox_of(lens_.pack(), entity).bounds(), hair);
    items_.push_back(
        {lens_.is_foreseen(entity.kind) ? swept(box, entity.velocity * foresight.count()) : box,
         static_cast<std::uint32_t>(sightings_.size())});
    presences_.push_back(presence_of(items_.back().box, lens_.pack()[entity.kind]));
    sightings_.push_back(holds ? previous_[earlier] : seen);
    versions_.push_back(holds ? previous_versions_[earlier] : chronicle_.add(seen));
  }
  cover_formations(world);
  grid_.rebuild(items_);
  found_.assign((sightings_.size() + 63) / 64, 0);
  caches_.assign(sightings_.size(), {});
  codes_.truncate(0);
}

void Frame::cover_formations(const World& world) {
  for (const March& march : world.marches) {
    const std::span<const Entity> members = members_of(world, lens_.pack(), march);
    if (members.empty()) continue;
    const auto first = std::ranges::lower_bound(versions_, members.front().id, {}, &Held::id);
    const auto last = std::ranges::upper_bound(versions_, members.back().id, {}, &Held::id);
    const std::span items(items_.begin() + (first - versions_.begin()),
                          items_.begin() + (last - versions_.begin()));
    Box all = box_around(members.front().position, {});
    for (const SpatialGrid::Item& item : items) {
      all = {std::min(all.left, item.box.left), std::min(all.top, item.box.top),
             std::max(all.right, item.box.right), std::max(all.bottom, item.box.bottom)};
    }
    for (SpatialGrid::Item& item : items) item.box = all;
  }
}

void Frame::find(Box area, std::vector<std::uint32_t>& places) {
  // Marking bits and reading them back is cheaper than sorting.
  grid_.mark(area, found_);
  places.clear();
  for (std::size_t word = 0; word < found_.size(); ++word) {
    for (std::uint64_t bits = std::exchange(found_[word], 0); bits != 0; bits &= bits - 1) {
      places.push_back(static_cast<std::uint32_t>(word * 64) +
                       static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }
}

Code Frame::whole(std::uint32_t place) {
  Code& code = caches_[place].whole;
  if (code.bits == 0) {
    code = codes_.record([&] { lens_.write(sightings_[place], nullptr, beat_, codes_); });
  }
  return code;
}

std::optional<Code> Frame::encode_change(std::uint32_t place, Held held) {
  const Sighting* base = chronicle_.find(held);
  if (!base) return std::nullopt;
  auto& changes = caches_[place].changes;
  CachedChange& cached = changes[0].code.bits == 0 ? changes[0] : changes[1];
  cached = {held.serial,
            codes_.record([&] { lens_.write(sightings_[place], base, beat_, codes_); })};
  return cached.code;
}

}  // namespace fracas
