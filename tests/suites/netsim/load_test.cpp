#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

RoomSettings room_on(std::string_view map, std::size_t players) {
  const SharedPack pack = built_in("arena");
  return {.playlist = {{pack, {*find_named<MapId>(pack->maps, map)}}}, .max_players = players};
}

void fill_room(Simulation& simulation, std::size_t players) {
  while (simulation.peers.size() < players) {
    Peer& peer = simulation.add_peer({.lean = true}, {.round_trip = 1ms});
    peer.frame_time = Duration{1s} / 30;
    peer.hand = restless_hand();
  }
  ASSERT_TRUE(simulation.run_until_joined());
}

TEST(Load, AFullPitPlaysThroughAPathOf1200BytesWithinItsTrafficBudget) {
  Simulation simulation(room_on("pit", 64));
  fill_room(simulation, 64);
  simulation.run(2s);
  const NetStats& stats = simulation.peers.front().link().stats();
  const NetStats before = stats;
  simulation.run(10s);
  EXPECT_NEAR(static_cast<double>(stats.snapshots - before.snapshots), 300, 1);
  EXPECT_LT((stats.bytes_down - before.bytes_down) / 10, 11'250);
  EXPECT_GE(stats.others_visible, 55);
  EXPECT_FALSE(stats.on_stream);
  EXPECT_EQ(stats.decode_errors, 0);
}

TEST(Load, ALargeRoomSpreadsItsSnapshotsOverBothTicks) {
  Simulation simulation(room_on("continent", 140));
  fill_room(simulation, 140);
  std::uint64_t sent = simulation.room().status().counters.snapshots_sent;
  simulation.after_tick = [&] {
    const std::uint64_t total = simulation.room().status().counters.snapshots_sent;
    EXPECT_EQ(total - std::exchange(sent, total), 70);
  };
  simulation.run(500ms);
}

TEST(Load, ARoomThatFallsBehindShedsSnapshotsEvenlyAndRecovers) {
  Simulation simulation(room_on("meadow", 8));
  fill_room(simulation, 8);
  const auto snapshots_in = [&](Duration span) {
    std::vector<std::uint64_t> counts;
    for (const Peer& peer : simulation.peers) counts.push_back(peer.link().stats().snapshots);
    simulation.run(span);
    for (std::size_t i = 0; const Peer& peer : simulation.peers) {
      counts[i] = peer.link().stats().snapshots - counts[i];
      ++i;
    }
    return std::ranges::minmax(counts);
  };
  simulation.behind = 50ms;
  const auto overloaded = snapshots_in(5s);
  EXPECT_LT(overloaded.max, 50);
  EXPECT_LE(overloaded.max - overloaded.min, 2);
  EXPECT_GT(simulation.room().status().counters.snapshots_shed, 800);
  simulation.behind = {};
  simulation.run(2s);
  EXPECT_GE(snapshots_in(1s).min, 29);
}

}  // namespace
}  // namespace fracas::netsim
