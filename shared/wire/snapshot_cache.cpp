#include "shared/wire/snapshot_cache.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "shared/sim/capture.hpp"
#include "shared/sim/queries.hpp"
#include "shared/wire/quantiser.hpp"

namespace fracas {
namespace {

// In a larger room a feed of everybody's news could be neither sent nor read.
constexpr std::size_t most_players_with_one_feed = 64;

// Clients draw predicted entities ahead of time, so these come into view sooner.
constexpr Ticks usual_lead{10};

constexpr Box everywhere = box_around({}, {farthest, farthest});

Box reach_of(const Outcome& outcome, const World& world) {
  const bool is_news = info_of(outcome.type).audience == Audience::small_room &&
                       outcome.subject().player != PlayerId::none;
  if (is_news && world.players.size() <= most_players_with_one_feed) return everywhere;
  const Box point = box_around(outcome.at, {hair, hair});
  return outcome.to == Vec{} ? point : swept(point, outcome.to - outcome.at);
}

SnapshotCache::Presence presence_of(Box box, const Kind& kind) {
  return {{static_cast<float>(box.centre().x.units), static_cast<float>(box.centre().y.units)},
          kind.role == Role::projectile ? 0.5F : 1.0F};
}

std::size_t slot_of(RoomTick room_tick) {
  return static_cast<std::size_t>(room_tick.number) %
         std::size_t{SnapshotCache::unreliable_life.count()};
}

}  // namespace

void SnapshotCache::spread(const Outcomes& outcomes, const World& world, RoomTick room_tick) {
  UnreliableOutcomes& unreliable = unreliable_[slot_of(room_tick)];
  unreliable.room_tick = room_tick;
  unreliable.list.clear();
  unreliable.codes.truncate(0);
  for (const Outcome& outcome : outcomes) {
    const Audience audience = info_of(outcome.type).audience;
    if (audience == Audience::everybody || audience == Audience::nobody) continue;
    unreliable.list.push_back(
        {reach_of(outcome, world), outcome.actor.player, outcome.target.player,
         unreliable.codes.record([&] { write_outcome(outcome, *pack_, unreliable.codes); })});
  }
}

const SnapshotCache::UnreliableOutcomes* SnapshotCache::unreliable_of(RoomTick room_tick) const {
  const UnreliableOutcomes& unreliable = unreliable_[slot_of(room_tick)];
  return unreliable.room_tick == room_tick ? &unreliable : nullptr;
}

void SnapshotCache::capture(const World& world, RoomTick room_tick) {
  const Pack& pack = *pack_;
  room_tick_ = room_tick;
  tick_ = world.tick;
  std::swap(previous_, entities_);
  std::swap(previous_versions_, versions_);
  entities_.clear();
  versions_.clear();
  presences_.clear();
  items_.clear();
  std::size_t earlier = 0;
  for (const Entity& entity : world.entities) {
    if (!in_play(entity)) continue;
    const EntityVersion seen{quantised(state_of(entity, world, pack), pack), room_tick};
    while (earlier < previous_.size() && previous_[earlier].id() < entity.id) ++earlier;
    const bool holds = earlier < previous_.size() && previous_[earlier].id() == entity.id &&
                       still_holds(previous_[earlier], seen, pack);
    const Box box = grown(hitbox_of(pack, entity).bounds(), hair);
    items_.push_back(
        {is_predicted(pack[entity.kind]) ? swept(box, entity.velocity * usual_lead.count()) : box,
         static_cast<std::uint32_t>(entities_.size())});
    presences_.push_back(presence_of(items_.back().box, pack[entity.kind]));
    entities_.push_back(holds ? previous_[earlier] : seen);
    versions_.push_back(holds ? previous_versions_[earlier] : history_.add(seen));
  }
  cover_formations(world);
  grid_.rebuild(items_);
  found_.assign((entities_.size() + 63) / 64, 0);
  caches_.assign(entities_.size(), {});
  codes_.truncate(0);
}

void SnapshotCache::cover_formations(const World& world) {
  for (const March& march : world.marches) {
    const std::span<const Entity> members = members_of(world, *pack_, march);
    if (members.empty()) continue;
    const auto first = std::ranges::lower_bound(versions_, members.front().id, {}, &VersionId::id);
    const auto last = std::ranges::upper_bound(versions_, members.back().id, {}, &VersionId::id);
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

void SnapshotCache::find(Box area, std::vector<std::uint32_t>& places) {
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

Code SnapshotCache::whole(std::uint32_t place) {
  Code& code = caches_[place].whole;
  if (code.bits == 0) {
    code = codes_.record([&] { codec().write(entities_[place], nullptr, codes_); });
  }
  return code;
}

std::optional<Code> SnapshotCache::encode_change(std::uint32_t place, VersionId held) {
  const EntityVersion* base = history_.find(held);
  if (!base) return std::nullopt;
  auto& changes = caches_[place].changes;
  CachedChange& cached = changes[0].code.bits == 0 ? changes[0] : changes[1];
  cached = {held.serial, codes_.record([&] { codec().write(entities_[place], base, codes_); })};
  return cached.code;
}

}  // namespace fracas
