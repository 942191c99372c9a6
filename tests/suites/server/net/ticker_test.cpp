#include "server/net/ticker.hpp"

#include <atomic>
#include <numeric>

#include <gtest/gtest.h>

#include "tests/support/process.hpp"

namespace fracas {
namespace {

struct FakeRoom : Ticking {
  bool tick(Instant /*now*/, Duration behind) override {
    EXPECT_FALSE(ticking.exchange(true)) << "two threads are in one room";
    if (behind > Ticks{1}) ++times_behind;
    ++ticks;
    stuck.wait(true);
    ticking = false;
    return awake;
  }

  void release() {
    stuck = false;
    stuck.notify_all();
  }

  std::atomic<bool> awake = true;
  std::atomic<bool> stuck = false;
  std::atomic<bool> ticking = false;
  std::atomic<int> ticks = 0;
  std::atomic<int> times_behind = 0;
};

TEST(Ticker, NoRoomTicksFasterThanTheClockHoweverOftenItIsWoken) {
  const Instant start = std::chrono::steady_clock::now();
  const auto room = std::make_shared<FakeRoom>();
  Ticker ticker{4};
  ASSERT_TRUE(eventually([&] {
    ticker.wake(room);
    return room->ticks >= 30;
  }));
  const Ticks counted{room->ticks - 1};
  EXPECT_LE(counted, std::chrono::steady_clock::now() - start);
}

TEST(Ticker, SleepingRoomGetsOneTickForEachWake) {
  const auto room = std::make_shared<FakeRoom>();
  room->awake = false;
  Ticker ticker{2};
  for (int wakes = 1; wakes <= 3; ++wakes) {
    ticker.wake(room);
    ASSERT_TRUE(eventually([&] { return ticker.stats().awake_rooms == 0; }));
    EXPECT_EQ(room->ticks, wakes);
  }
  const auto buckets = ticker.stats().buckets;
  EXPECT_EQ(std::accumulate(buckets.begin(), buckets.end(), std::uint64_t{0}), 3);
}

TEST(Ticker, WakeDuringTheLastTickIsNotLost) {
  const auto room = std::make_shared<FakeRoom>();
  room->awake = false;
  room->stuck = true;
  Ticker ticker{1};
  ticker.wake(room);
  EXPECT_TRUE(eventually([&] { return room->ticks == 1; }));
  ticker.wake(room);
  room->release();
  EXPECT_TRUE(eventually([&] { return room->ticks == 2; }));
}

TEST(Ticker, StuckRoomHoldsUpNoOtherShowsAsOverdueAndPilesUpNoTicks) {
  const auto heavy = std::make_shared<FakeRoom>();
  const auto light = std::make_shared<FakeRoom>();
  heavy->stuck = true;
  Ticker ticker{2};
  ticker.wake(heavy);
  ticker.wake(light);
  EXPECT_TRUE(eventually([&] { return light->ticks > 60; }));
  EXPECT_EQ(heavy->ticks, 1);
  EXPECT_GE(ticker.stats().overdue, Ticks{59});

  heavy->release();
  ASSERT_TRUE(eventually([&] { return heavy->ticks > 1; }));
  EXPECT_GT(heavy->times_behind, 0);
  EXPECT_GE(ticker.stats().skipped, 58 - most_ticks_to_catch_up.count());
  EXPECT_GE(ticker.stats().late, 1);
}

}  // namespace
}  // namespace fracas
