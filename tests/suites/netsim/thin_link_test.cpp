// A player in a full Pit, on a link that carries less than the room would send.
#include "client/swarm/freshness.hpp"
#include "shared/base/diagnostics.hpp"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

class ThinLink : public testing::Test {
 protected:
  struct Experience {
    double mean_ping_ms = 0;
    double worst_ping_ms = 0;
    double snapshots_per_second = 0;
    double limited = 0;  // the share of the time
    Duration news_of_nearest{};
  };

  void SetUp() override {
    silence_diagnostics_below(Severity::warning);
    for (int number = 0; number < 63; ++number)
      simulation.add_peer({.lean = true}).hand = restless_hand();
    ada = &join(simulation);
    ada->hand = restless_hand();
    simulation.run(3s);
  }

  Experience play(std::chrono::seconds span) {
    const NetStats before = ada->link().stats();
    const auto seconds = static_cast<double>(span.count());
    Experience seen;
    Freshness freshness;
    for (int tenth = 0; tenth < 10 * span.count(); ++tenth) {
      simulation.run(100ms);
      const NetStats& stats = ada->link().stats();
      seen.mean_ping_ms += stats.ping_ms / (10 * seconds);
      seen.worst_ping_ms = std::max(seen.worst_ping_ms, stats.ping_ms);
      seen.limited += stats.budget ? 1 / (10 * seconds) : 0;
      freshness.sample(*ada->link().snapshot(), *pack);
    }
    const NetStats& after = ada->link().stats();
    seen.snapshots_per_second = static_cast<double>(after.snapshots - before.snapshots) / seconds;
    seen.news_of_nearest = freshness.of_nearest();
    EXPECT_EQ(after.decode_errors, 0);
    return seen;
  }

  SharedPack pack = built_in("arena");
  Simulation simulation{
      {.playlist = {{pack, {*find_named<MapId>(pack->maps, "pit")}}}, .max_players = 64}};
  Peer* ada = nullptr;
};

TEST_F(ThinLink, ThePingComesBackAfterAChoke) {
  ada->weather.bits_per_second = 256'000;
  const Experience before = play(3s);
  EXPECT_EQ(before.limited, 0);
  ada->weather.bits_per_second = 32'000;
  play(2s);
  ada->weather.bits_per_second = 256'000;
  play(5s);
  const Experience after = play(5s);
  EXPECT_LT(after.worst_ping_ms, before.mean_ping_ms + 100);
  EXPECT_GT(after.snapshots_per_second, 29);
}

TEST_F(ThinLink, SixtyFourKilobitsPlayWithTheNearestFresh) {
  ada->weather.bits_per_second = 64'000;
  play(5s);
  const Experience seen = play(20s);
  EXPECT_LT(seen.worst_ping_ms, 150);
  EXPECT_GT(seen.snapshots_per_second, 25);
  EXPECT_LT(seen.news_of_nearest, 100ms);
}

TEST_F(ThinLink, SoDoTheyOnTheStream) {
  ada->weather.udp_down = false;
  simulation.run(3s);
  ada->weather.bits_per_second = 64'000;
  play(5s);
  EXPECT_LT(play(10s).mean_ping_ms, 150);
}

TEST_F(ThinLink, OneWithNoBufferLosesLittle) {
  ada->weather.bits_per_second = 64'000;
  ada->weather.buffer = 10ms;
  play(15s);
  EXPECT_LT(ada->link().stats().loss_down, 0.2);
}

TEST_F(ThinLink, JitterLossAndALongerWayAreNotTakenForOne) {
  ada->weather = {.round_trip = 150ms, .jitter = 20ms, .loss = 0.05};
  play(10s);
  const Experience seen = play(10s);
  EXPECT_EQ(seen.limited, 0);
  ada->weather.loss = 0.25;
  EXPECT_GT(play(20s).snapshots_per_second, 19);
}

}  // namespace
}  // namespace fracas::netsim
