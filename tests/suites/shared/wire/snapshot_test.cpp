#include <deque>

#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "shared/sim/queries.hpp"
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
    match_state.match.view_top = any_length(farthest);
    match_state.crumbles.assign(random.below(4U),
                                {{random.below(99), -random.below(99)}, world.tick});
  }

  std::string write() {
    room_tick = room_tick + packet_interval;
    match_state.tick = world.tick = world.tick + packet_interval;
    cache.capture(world, room_tick);
    std::string bytes;
    writer.write(++number, cache, {everything, {}, PlayerId{1}}, match_state, reliable, scratch,
                 bytes);
    return bytes;
  }

  std::size_t deliver() {
    const std::string bytes = write();
    EXPECT_TRUE(reader.read(number, bytes));
    writer.acknowledge(number, reliable);
    return bytes.size();
  }

  SharedPack pack = arena();
  Random random{GetParam()};
  World world;
  std::uint32_t next_id = 0;
  RoomTick room_tick{(std::int64_t{1} << 32) - 100};
  PacketNumber number = 0;
  MatchState match_state;
  SnapshotCache cache{pack};
  ReliableOutcomes reliable;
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
    if (round < 2900 && random.below(8) == 0) reliable.push(room_tick, {.amount = notified++});
    const std::string bytes = write();
    const bool is_out = round % 500 > 100 && round % 500 < 180;
    if (is_out || random.below(4) == 0) continue;

    ASSERT_TRUE(reader.read(number, bytes));
    const Snapshot& snapshot = *reader.newest();
    ASSERT_EQ(snapshot.room_tick, room_tick);
    ASSERT_EQ(snapshot.match_state, match_state);
    ASSERT_TRUE(std::ranges::equal(snapshot.entities, cache.entities())) << round;
    for (const TimedOutcome& timed : snapshot.reliable) amounts.push_back(timed.outcome.amount);
    acknowledgements.push_back(number);
    while (acknowledgements.size() > random.below(12U)) {
      if (random.below(4) != 0) writer.acknowledge(acknowledgements.front(), reliable);
      acknowledgements.pop_front();
    }
  }
  ASSERT_EQ(std::ssize(amounts), notified);
  for (std::int32_t expected = 0; const std::int32_t amount : amounts)
    ASSERT_EQ(amount, expected++);
}

TEST_P(Codec, KeepsPredictedEntitiesExactAndOthersWithinHalfAPixel) {
  add_entities(25);
  deliver();
  ASSERT_EQ(reader.newest()->entities.size(), 25);
  for (const EntityVersion& version : reader.newest()->entities) {
    const Entity& real = *find_entity(world, version.id());
    const EntityState& seen = version.state;
    const Fixed error = is_predicted((*pack)[real.kind]) ? Fixed{} : pixels(1) / 2;
    EXPECT_LE(magnitude(seen.position.x - real.position.x), error);
    EXPECT_LE(magnitude(seen.position.y - real.position.y), error);
    EXPECT_LE(magnitude(seen.velocity.y - real.velocity.y), error);
    EXPECT_EQ(seen.expires_at, real.expires_at);
    EXPECT_EQ(seen.skill, real.skill);
  }
}

TEST_P(Codec, CarriesEveryFieldOfAnEntityButItsName) {
  EntityVersion version{{.id = EntityId{1}, .kind = pack->player_kind}, room_tick};
  for_each_field(version.state, [](std::string_view name, auto& field, auto /*coding*/) {
    if (name != "id" && name != "kind" && name != "name") set_field(field, 2);
  });
  version.state.position = version.state.velocity = pixels(3, -4);
  version.state.aim = degrees(90);
  const EntityCodec codec{*pack, room_tick, Tick{100}};
  BitWriter bits;
  codec.write(version, nullptr, bits);
  std::string bytes;
  bits.to_bytes(bytes);
  BitReader written(bytes);
  EXPECT_EQ(codec.read(EntityId{1}, nullptr, written), version);
}

TEST_P(Codec, CarriesEveryFieldOfEveryTypeOfOutcome) {
  const auto any_place = [&] { return pixels(random.below(9000) - 4500, 1 + random.below(9000)); };
  for (std::uint32_t round = 0; round < outcome_type_count * 2; ++round) {
    Outcome sent;
    // A new member stops this from compiling until it has a value here.
    auto& [type, tick, actor, target, skill, hazard, amount, at, to, aim, team, verdict, zone,
           banner] = sent;
    type = OutcomeType{round / 2};
    tick = world.tick + packet_interval;
    actor = {EntityId{7}, pack->player_kind, PlayerId{300},
             info_of(type).carries_names ? "Ada" : ""};
    target = {EntityId{90'000}, KindId{2}, PlayerId::none, "big bat"};
    if (round % 2 == 1) std::swap(actor, target);
    skill = static_cast<SkillId>(random.below(pack->skills.size()));
    hazard = static_cast<Hazard>(1 + random.below(hazard_names.size() - 1));
    amount = -1 - random.below(1000);
    at = any_place();
    to = any_place();
    aim = degrees(45 + 45 * random.below(7));
    team = static_cast<Team>(1 + random.below(max_teams));
    verdict = static_cast<Verdict>(1 + random.below(verdict_names.size() - 1));
    zone = static_cast<ZoneId>(random.below(256));
    banner = static_cast<BannerId>(random.below(std::ssize(pack->banners) + 1) - 1);
    reliable.push(room_tick + packet_interval, sent);
    deliver();
    ASSERT_EQ(reader.newest()->reliable.size(), 1) << info_of(type).name;
    EXPECT_EQ(reader.newest()->reliable[0].outcome, sent) << info_of(type).name;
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
      EXPECT_EQ(state_at(reader.newest()->entities[0], room_tick, *pack).position,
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
  EXPECT_TRUE(std::ranges::equal(reader.newest()->entities, cache.entities()));
  world.entities.clear();
  for (int round = 0; round < 6; ++round) ASSERT_LE(deliver(), max_snapshot_bytes);
  EXPECT_TRUE(reader.newest()->entities.empty());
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
    writer.acknowledge(number - 2, reliable);
    if (round < 90) continue;
    ASSERT_EQ(reader.newest()->entities.size(), 1000);
    for (const EntityVersion& version : reader.newest()->entities) {
      oldest = std::max(oldest, room_tick - version.since);
      if (squared(find_entity(world, version.id())->position) < squared(pixels(40))) {
        ASSERT_LE(room_tick - version.since, packet_interval);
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
  EXPECT_EQ(std::ranges::find(reader.newest()->entities, nearest.id, &EntityVersion::id)->since,
            room_tick);
}

TEST_P(Codec, ANewConnectionRepeatsNoUnreliableOutcome) {
  deliver();
  const Outcome hit{.type = OutcomeType::hit, .at = pixels(5, 5)};
  cache.spread({hit}, world, room_tick + Ticks{1});
  deliver();
  EXPECT_EQ(reader.newest()->unreliable.size(), 1);
  writer = {};
  deliver();
  EXPECT_TRUE(reader.newest()->unreliable.empty());
}

TEST_P(Codec, ADamagedSnapshotIsRefusedOrSafeAndLeavesTheLastOneAlone) {
  add_entities(20);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    deliver();
    stir_world();
    reliable.push(room_tick,
                  {.type = OutcomeType::hit, .actor = {EntityId{1}, KindId{1}, {}, "bat"}});
    std::string bytes = write();
    bytes[random.below(bytes.size())] = static_cast<char>(random.next());
    if (random.below(8) == 0) bytes.resize(random.below(bytes.size()));
    SnapshotReader victim = reader;
    if (!victim.read(number, bytes)) {
      ++refused;
      ASSERT_EQ(victim.newest()->number, reader.newest()->number);
      continue;
    }
    for (const EntityVersion& version : victim.newest()->entities) {
      ASSERT_LT(index_of(version.state.kind), pack->kinds.size());
      const EntityState entity = state_at(version, victim.newest()->room_tick, *pack);
      ASSERT_LE(magnitude(entity.position.x), farthest);
      ASSERT_LT(number_of(entity.skill), std::ssize(pack->skills));
    }
  }
  EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace fracas
