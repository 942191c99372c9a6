#include <deque>

#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "shared/sim/step.hpp"
#include "shared/wire/snapshot_reader.hpp"
#include "shared/wire/snapshot_writer.hpp"

namespace fracas {
namespace {

const SharedPack& arena() {
  static const SharedPack pack = open_pack({"arena"}).value().pack;
  return pack;
}

// A writer and a reader, and a world that the test changes at will.
class Codec : public testing::TestWithParam<std::uint64_t> {
 protected:
  static constexpr Box everything = box_around({}, pixels(20'000, 20'000));

  // Of any size up to the limit, small ones as often as large.
  Fixed any_length(Fixed limit) { return random.between(-limit, limit) / (1 << random.below(20)); }

  void scramble(Entity& entity) {
    entity.position = {any_length(pixels(4000)), any_length(pixels(4000))};
    entity.velocity = {any_length(top_speed), any_length(top_speed)};
    entity.aim = {random.below(full_turn)};
    entity.hp = 1 + random.below((*pack)[entity.kind].hp);
    entity.skill = SkillId{random.below(static_cast<int>(pack->skills.size()) + 1) - 1};
    entity.team = Team{random.below(3)};
    entity.player = PlayerId{random.below(2000U)};
    entity.grounded = random.below(2) == 0;
    entity.expires_at = random.below(2) == 0 ? never : world.tick + Ticks{1 + random.below(500)};
  }

  void add_entities(int count) {
    for (int i = 0; i < count; ++i) {
      next_id += 1 + random.below(3U) * random.below(1000U);
      scramble(world.entities.emplace_back(Entity{
          .id = EntityId{next_id}, .kind = static_cast<KindId>(random.below(pack->kinds.size()))}));
    }
  }

  void stir_world() {
    std::erase_if(world.entities, [&](const Entity& /*entity*/) { return random.below(20) == 0; });
    for (Entity& entity : world.entities) {
      if (random.below(4) == 0) entity.position += entity.velocity * 2;
      if (random.below(10) == 0) scramble(entity);
    }
    add_entities(random.below(2));
    facts.match.view_top = any_length(farthest);
    facts.crumbles.assign(random.below(4U), {{random.below(99), -random.below(99)}, world.tick});
  }

  std::string write() {
    beat = beat + packet_interval;
    facts.tick = world.tick = world.tick + packet_interval;
    frame.capture(world, beat);
    std::string bytes;
    writer.write(++number, frame, {everything, {}, PlayerId{1}}, facts, notices, scratch, bytes);
    return bytes;
  }

  std::size_t deliver() {
    const std::string bytes = write();
    EXPECT_TRUE(reader.read(number, bytes));
    writer.acknowledge(number, notices);
    return bytes.size();
  }

  SharedPack pack = arena();
  Random random{GetParam()};
  World world;
  std::uint32_t next_id = 0;
  Beat beat{(std::int64_t{1} << 32) - 100};
  PacketNumber number = 0;
  Facts facts;
  Frame frame{pack};
  NoticeQueue notices;
  SnapshotScratch scratch;
  SnapshotWriter writer;
  SnapshotReader reader{pack, 0};
};
INSTANTIATE_TEST_SUITE_P(Seed, Codec, testing::Values(1, 2, 3));

TEST_P(Codec, GivesBackWhatWentInWhateverIsLost) {
  std::deque<PacketNumber> acknowledgements;
  std::vector<std::int32_t> amounts;
  std::int32_t notified = 0;
  for (int round = 0; round < 3000; ++round) {
    stir_world();
    if (round < 2900 && random.below(8) == 0) notices.push(beat, {.amount = notified++});
    const std::string bytes = write();
    const bool is_out = round % 500 > 100 && round % 500 < 180;
    if (is_out || random.below(4) == 0) continue;

    ASSERT_TRUE(reader.read(number, bytes));
    const Snapshot& snapshot = *reader.newest();
    ASSERT_EQ(snapshot.beat, beat);
    ASSERT_EQ(snapshot.facts, facts);
    ASSERT_TRUE(std::ranges::equal(snapshot.sightings, frame.sightings())) << round;
    for (const Notice& notice : snapshot.notices) amounts.push_back(notice.outcome.amount);
    acknowledgements.push_back(number);
    while (acknowledgements.size() > random.below(12U)) {
      if (random.below(4) != 0) writer.acknowledge(acknowledgements.front(), notices);
      acknowledgements.pop_front();
    }
  }
  ASSERT_EQ(std::ssize(amounts), notified);
  for (std::int32_t expected = 0; const std::int32_t amount : amounts)
    ASSERT_EQ(amount, expected++);
}

TEST_P(Codec, KeepsForeseenEntitiesExactAndOthersWithinHalfAPixel) {
  add_entities(25);
  deliver();
  ASSERT_EQ(reader.newest()->sightings.size(), 25);
  for (const Sighting& sighting : reader.newest()->sightings) {
    const Entity& real = *find_entity(world, sighting.id);
    const Entity seen = reader.lens().entity_of(sighting, world.tick, beat);
    const Fixed error = reader.lens().is_foreseen(real.kind) ? Fixed{} : pixels(1) / 2;
    EXPECT_LE(magnitude(seen.position.x - real.position.x), error);
    EXPECT_LE(magnitude(seen.position.y - real.position.y), error);
    EXPECT_LE(magnitude(seen.velocity.y - real.velocity.y), error);
    EXPECT_EQ(seen.expires_at, real.expires_at);
    EXPECT_EQ(seen.skill, real.skill);
  }
}

TEST_P(Codec, SendsAProjectileOnce) {
  world = start_match(*pack, {.spawning = Switch::off}).world;
  const std::size_t empty = (deliver(), deliver());
  for (const char* name : {"bolt", "bomb"}) {
    const SkillId skill = *find_named<SkillId>(pack->skills, name);
    world.entities = {{.id = EntityId{++next_id},
                       .kind = std::get<Shot>((*pack)[skill].effect).projectile,
                       .position = pixels(500, 60),
                       .velocity = {random.between(pixels(-3), pixels(3)), pixels(-1)},
                       .hp = 1,
                       .skill = skill,
                       .source = EntityId{999},
                       .source_kind = pack->player_kind}};
    EXPECT_GT(deliver(), empty + 8);
    for (int flight = 0; flight < 5; ++flight) {
      predict(world, *pack, {});
      predict(world, *pack, {});
      world.tick = world.tick - packet_interval;
      EXPECT_LE(deliver(), empty + 1) << name;
      EXPECT_EQ(reader.lens().entity_of(reader.newest()->sightings[0], world.tick, beat).position,
                world.entities.at(0).position);
    }
  }
}

TEST_P(Codec, AViewThatDoesNotFitArrivesInPartsAndEndsWhole) {
  add_entities(3000);
  for (Entity& entity : world.entities) {
    entity = {.id = entity.id, .kind = entity.kind, .position = entity.position, .hp = 1};
  }
  for (int round = 0; round < 100; ++round) ASSERT_LE(deliver(), max_snapshot_bytes);
  EXPECT_TRUE(std::ranges::equal(reader.newest()->sightings, frame.sightings()));
  world.entities.clear();
  for (int round = 0; round < 6; ++round) ASSERT_LE(deliver(), max_snapshot_bytes);
  EXPECT_TRUE(reader.newest()->sightings.empty());
}

TEST_P(Codec, InACrowdOfAThousandTheNearestStayFreshAndNobodyStarves) {
  for (std::uint32_t id = 1; id <= 1000; ++id) {
    world.entities.push_back({.id = EntityId{id},
                              .kind = pack->player_kind,
                              .player = PlayerId{id},
                              .position = pixels(random.below(1024) - 512, random.below(576) - 288),
                              .hp = 1});
  }
  Ticks oldest{};
  for (int round = 0; round < 150; ++round) {
    for (Entity& entity : world.entities) {
      entity.velocity = pixels(random.below(2) * 2 - 1, 0);
      entity.position += entity.velocity;
    }
    const std::string bytes = write();
    ASSERT_LE(bytes.size(), max_snapshot_bytes);
    ASSERT_TRUE(reader.read(number, bytes));
    writer.acknowledge(number - 2, notices);
    if (round < 90) continue;
    ASSERT_EQ(reader.newest()->sightings.size(), 1000);
    for (const Sighting& sighting : reader.newest()->sightings) {
      oldest = std::max(oldest, beat - sighting.since);
      if (squared(find_entity(world, sighting.id)->position) < squared(pixels(40))) {
        ASSERT_LE(beat - sighting.since, packet_interval);
      }
    }
  }
  EXPECT_GT(oldest, packet_interval);  // so it was a crowd
  EXPECT_LE(oldest, std::chrono::seconds{1});

  // Nor does the nearest linger beside the viewer when it has leapt away.
  Entity& nearest = *std::ranges::min_element(
      world.entities, {}, [](const Entity& entity) { return squared(entity.position); });
  nearest.position = pixels(500, 280);
  const std::string bytes = write();
  ASSERT_TRUE(reader.read(number, bytes));
  EXPECT_EQ(std::ranges::find(reader.newest()->sightings, nearest.id, &Sighting::id)->since, beat);
}

TEST_P(Codec, ANewConnectionRepeatsNoRumour) {
  deliver();
  const Outcome hit{.type = OutcomeType::hit, .at = pixels(5, 5)};
  frame.spread({hit}, world, beat + Ticks{1});
  deliver();
  EXPECT_EQ(reader.newest()->rumours.size(), 1);
  writer = {};
  deliver();
  EXPECT_TRUE(reader.newest()->rumours.empty());
}

TEST_P(Codec, ADamagedSnapshotIsRefusedOrSafeAndLeavesTheLastOneAlone) {
  add_entities(20);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    deliver();
    stir_world();
    notices.push(beat, {.type = OutcomeType::hit, .actor = {EntityId{1}, KindId{1}, {}, "bat"}});
    std::string bytes = write();
    bytes[random.below(bytes.size())] = static_cast<char>(random.next());
    if (random.below(8) == 0) bytes.resize(random.below(bytes.size()));
    SnapshotReader victim = reader;
    if (!victim.read(number, bytes)) {
      ++refused;
      ASSERT_EQ(victim.newest()->number, reader.newest()->number);
      continue;
    }
    for (const Sighting& sighting : victim.newest()->sightings) {
      ASSERT_LT(index_of(sighting.kind), pack->kinds.size());
      const Entity entity = victim.lens().entity_of(sighting, world.tick, victim.newest()->beat);
      ASSERT_LE(magnitude(entity.position.x), farthest);
      ASSERT_LT(number_of(entity.skill), std::ssize(pack->skills));
    }
  }
  EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace fracas
