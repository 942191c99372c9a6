#include <array>

#include <gtest/gtest.h>

#include "proto/world.pb.h"
#include "shared/sim/hash.hpp"
#include "shared/sim/keyframe.hpp"
#include "shared/sim/soundness.hpp"
#include "shared/sim/world.hpp"
#include "tests/suites/shared/sim/sandbox.hpp"

namespace fracas::sandbox {
namespace {

// Played until every table has something in it.
World busy_world(const Pack& pack) {
  Random random{7};
  World world = start_match(pack, {.seed = 7}).world;
  while (world.tick < Tick{100} || world.crumbles.empty() || world.respawn_timers.empty() ||
         world.marches.empty() || world.players.empty() || world.contacts.empty() ||
         world.incidents.empty()) {
    step(world, pack, random_events(random));
  }
  set_variable(world, {}, "round", 3);
  return world;
}

void for_one_record_of_each_table(World& world, auto visit) {
  visit(world.random);
  visit(world.match);
  visit(world.entities.back());
  visit(world.players.back());
  visit(world.marches.back());
  visit(world.crumbles.back());
  visit(world.respawn_timers.back());
  visit(world.contacts.back());
  visit(world.incidents.back());
  visit(world.variables.back());
}

TEST(Determinism, EveryByteOfEveryRecordHasExactlyOneName) {
  World world = busy_world(make_busy_pack());
  for_one_record_of_each_table(world, []<typename Record>(Record& record) {
    std::vector<int> names_of_byte(sizeof record);
    for_each_field(record, [&](const char*, auto& field) {
      const auto offset = reinterpret_cast<char*>(&field) - reinterpret_cast<char*>(&record);
      for (std::size_t i = 0; i < sizeof field; ++i)
        ++names_of_byte.at(static_cast<std::size_t>(offset) + i);
    });
    EXPECT_EQ(names_of_byte, std::vector<int>(sizeof record, 1)) << typeid(Record).name();
  });
}

TEST(Determinism, AnyChangedFieldChangesTheHash) {
  World world = busy_world(make_busy_pack());
  const std::uint64_t original = hash_of(world);
  for_one_record_of_each_table(world, [&](auto& record) {
    for_each_field(record, [&](const char* name, auto& field) {
      set_field(field, field_value(field) ^ 1);
      EXPECT_NE(hash_of(world), original) << name;
      set_field(field, field_value(field) ^ 1);
    });
  });
  ASSERT_EQ(hash_of(world), original);

  std::array changed{world, world, world, world, world};
  changed[4].variable_names.back() += "x";
  ++changed[0].tick;
  changed[1].labels.back().name += "x";
  const Trace& oldest = world.history.front();
  std::vector marks(oldest.marks().begin(), oldest.marks().end());
  changed[2].history.front() = Trace{marks, oldest.stride() + hair};
  marks.back().position.y += hair;
  changed[3].history.front() = Trace{marks, oldest.stride()};
  for (const World& other : changed) EXPECT_NE(hash_of(other), original);
}

TEST(Determinism, AMatchCarriesOnFromAnyKeyframeExactlyAsItWouldHave) {
  const Pack pack = make_busy_pack();
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    World straight = start_match(pack, {.seed = seed}).world;
    World restored = straight;
    for (int tick = 0; tick < 1500; ++tick) {
      const std::vector<Event> events = random_events(random);
      ASSERT_EQ(step(straight, pack, events), step(restored, pack, events));
      const Result<> sound = check_soundness(straight, pack);
      ASSERT_TRUE(sound) << sound.error().message;
      if (tick % 37 == 0) restored = from_keyframe(to_keyframe(restored), pack).value();
      ASSERT_EQ(straight, restored);
    }
  }
}

TEST(Determinism, AKeyframeOfOtherRulesOpensWithWhatItShares) {
  const Pack pack = make_busy_pack();
  World world = busy_world(pack);
  proto::World keyframe = to_keyframe(world);
  for (proto::Table& table : *keyframe.mutable_tables()) {
    for (proto::Column& column : *table.mutable_columns()) {
      if (column.field() == "hurt_at") column.set_field("of_another_release");
    }
  }
  for (Entity& entity : world.entities) entity.hurt_at = Entity{}.hurt_at;
  EXPECT_EQ(from_keyframe(keyframe, pack).value(), world);
}

TEST(Determinism, AKeyframeWhoseMarchesShareMembersIsRefused) {
  const Pack pack = make_busy_pack();
  World world = busy_world(pack);
  world.marches.push_back(world.marches.back());
  EXPECT_EQ(from_keyframe(to_keyframe(world), pack).error().message,
            "the world's marches are out of order, or share members");
}

TEST(Determinism, ADamagedKeyframeIsRefusedOrSafeToPlay) {
  const Pack pack = make_busy_pack();
  World busy = busy_world(pack);
  step(busy, pack, {{{PlayerId{77}, Join{"Gone"}}, {PlayerId{77}, Leave{.may_return = true}}}});
  const proto::World whole = to_keyframe(busy);
  constexpr std::array<std::int64_t, 8> values{
      -1, 0, 1, 3, 900'000'000, -900'000'000, 1'000'000'000, 0x7fff'ffff};
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    proto::World keyframe = whole;
    proto::Table& table = *keyframe.mutable_tables(random.below(keyframe.tables_size()));
    proto::Column& column = *table.mutable_columns(random.below(table.columns_size()));
    column.set_values(random.below(column.values_size()), values[random.below(values.size())]);
    Result<World> world = from_keyframe(keyframe, pack);
    refused += world ? 0 : 1;
    if (world) step(*world, pack, {{{PlayerId{77}, Join{"Back"}}}});
    for (int tick = 0; world && tick < 8; ++tick) step(*world, pack, random_events(random));
  }
  EXPECT_GT(refused, 500);
  EXPECT_LT(refused, 2500);
}

TEST(Determinism, PredictionMovesALonePlayerExactlyAsTheStepDoes) {
  Pack pack = make_busy_pack();
  pack.maps[0].level = LevelId::none;
  pack.kinds[0].hp = 1000;
  // Nobody can predict a respawn, nor the closing of a door that others may hold open.
  for (ZoneClass& zone : pack.zone_classes) zone.lethal = false;
  for (Zone& zone : pack.maps[0].zones) zone.opens = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    Game game{pack,
              {{hero, "Ann", pixels(80, 48)},
               {ledge, "", pixels(380, 200)},
               {lift, "", pixels(120, 150)}},
              Switch::off,
              seed};
    World predicted = game.world;
    Random random{seed};
    for (int tick = 0; tick < 600; ++tick) {
      std::vector<Event> events = random_events(random);
      std::erase_if(events, [](const Event& event) {
        return !std::holds_alternative<Move>(event.action) &&
               !std::holds_alternative<Attack>(event.action);
      });
      step(game.world, pack, events);
      predict(predicted, pack, events);
      ASSERT_EQ(predicted.entities, game.world.entities);
    }
  }
}

}  // namespace
}  // namespace fracas::sandbox
