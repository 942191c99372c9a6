// The step and the snapshot codec by themselves, on the two crowd maps. An item is one player, or
// one thing in a heap.
#include <deque>

#include <benchmark/benchmark.h>

#include "server/content/packs.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"
#include "shared/wire/snapshot_reader.hpp"
#include "shared/wire/snapshot_writer.hpp"

namespace fracas {
namespace {

constexpr Ticks warm_up{180};
constexpr benchmark::IterationCount rounds = 200;

// Players who run, turn and jump every second or so, and attack twice a second.
class BusyMatch {
 public:
  BusyMatch(std::string_view map, std::uint32_t players)
      : pack(open_pack({"arena"}).value().pack),
        world(start_match(*pack, {.map = *find_named<MapId>(pack->maps, map)}).world) {
    for (std::uint32_t id = 1; id <= players; ++id) events.push_back({PlayerId{id}, Join{}});
    while (world.tick < Tick{} + warm_up) {
      step(world, *pack, events);
      choose_events();
    }
  }

  void choose_events() {
    events.clear();
    for (const Player& player : world.players) {
      if (random.below(30) == 0) {
        events.push_back({player.id, Move{{random.below(2) * 2 - 1, 0}, random.below(2) == 0}});
      }
      if (random.below(30) == 0) {
        const SkillId weapon = (*pack)[pack->player_kind].weapons.front();
        events.push_back({player.id, Attack{weapon, Angle{random.below(full_turn)}}});
      }
    }
  }

  // To the next snapshot.
  void run_on(SnapshotCache& cache) {
    for (int i = 0; i < packet_interval.count(); ++i) {
      const Outcomes outcomes = step(world, *pack, events);
      cache.spread(outcomes, world, room_tick());
      choose_events();
    }
  }

  RoomTick room_tick() const { return {world.tick.number}; }

  SharedPack pack;
  World world;
  std::vector<Event> events;
  Random random{1};
};

// Every player's snapshots, each acknowledged at once.
class Broadcast {
 public:
  explicit Broadcast(const BusyMatch& match)
      : cache(match.pack), bytes(match.world.players.size()), writers_(bytes.size()) {}

  void write_all(const BusyMatch& match) {
    const World& world = match.world;
    cache.capture(world, match.room_tick());
    ++number;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const PlayerState own{world.players[i], character_of(world, world.players[i])};
      const Box view = view_around(*match.pack, world.match, own.character.position);
      writers_[i].write(
          number, cache,
          {grown(view, match.pack->view.x / 16), own.character.position, own.player.id},
          {.tick = world.tick, .own = own}, reliable_, scratch_, bytes[i]);
      writers_[i].acknowledge(number, reliable_);
    }
  }

  SnapshotCache cache;
  PacketNumber number = 0;
  std::vector<std::string> bytes;

 private:
  std::vector<SnapshotWriter> writers_;
  ReliableOutcomes reliable_;
  SnapshotScratch scratch_;
};

void time_step(benchmark::State& state, std::string_view map, std::uint32_t players) {
  BusyMatch match(map, players);
  while (state.KeepRunning()) {
    step(match.world, *match.pack, match.events);
    match.choose_events();
  }
  state.SetItemsProcessed(state.iterations() * players);
}

// That many of a kind in one spot, far from the one player.
void time_heap(benchmark::State& state, std::string_view kind) {
  const SharedPack pack = open_pack({"arena"}).value().pack;
  Setup setup{.map = *find_named<MapId>(pack->maps, "continent"), .spawning = Switch::off};
  const std::vector<Vec>& spots = (*pack)[setup.map].spawn_points;
  setup.placements.assign(static_cast<std::size_t>(state.range()),
                          {*find_named<KindId>(pack->kinds, kind), "", spots.front()});
  setup.placements.push_back({pack->player_kind, "Ada", spots.back()});
  World world = start_match(*pack, setup).world;
  while (state.KeepRunning()) step(world, *pack, {});
  state.SetItemsProcessed(state.iterations() * state.range());
  if (std::ssize(world.entities) <= state.range()) state.SkipWithError("the heap has shrunk");
}

void time_writing(benchmark::State& state, std::string_view map, std::uint32_t players) {
  BusyMatch match(map, players);
  Broadcast broadcast(match);
  while (state.KeepRunning()) {
    state.PauseTiming();
    match.run_on(broadcast.cache);
    state.ResumeTiming();
    broadcast.write_all(match);
  }
  state.SetItemsProcessed(state.iterations() * players);
}

void time_reading(benchmark::State& state, std::string_view map, std::uint32_t players) {
  BusyMatch match(map, players);
  Broadcast broadcast(match);
  std::deque<SnapshotReader> readers(players, {match.pack, 0});
  while (state.KeepRunning()) {
    state.PauseTiming();
    match.run_on(broadcast.cache);
    broadcast.write_all(match);
    state.ResumeTiming();
    for (std::size_t i = 0; i < players; ++i) {
      if (!readers[i].read(broadcast.number, broadcast.bytes[i])) state.SkipWithError("unreadable");
    }
  }
  state.SetItemsProcessed(state.iterations() * players);
}

BENCHMARK_CAPTURE(time_step, pit, "pit", 64)->Iterations(rounds);
BENCHMARK_CAPTURE(time_step, continent, "continent", 1000)->Iterations(rounds);
BENCHMARK_CAPTURE(time_writing, pit, "pit", 64)->Iterations(rounds);
BENCHMARK_CAPTURE(time_writing, continent, "continent", 1000)->Iterations(rounds);
BENCHMARK_CAPTURE(time_reading, pit, "pit", 64)->Iterations(rounds);
BENCHMARK_CAPTURE(time_reading, continent, "continent", 1000)->Iterations(rounds);
BENCHMARK_CAPTURE(time_heap, items, "cherry")->Arg(1000)->Arg(10'000)->Iterations(rounds / 4);
BENCHMARK_CAPTURE(time_heap, monsters, "ghost")->Arg(1000)->Arg(10'000)->Iterations(rounds / 4);
BENCHMARK_CAPTURE(time_step, crowd, "pit", 1000)->Iterations(rounds);
BENCHMARK_CAPTURE(time_writing, crowd, "pit", 1000)->Iterations(rounds / 4);
BENCHMARK_CAPTURE(time_reading, crowd, "pit", 1000)->Iterations(rounds / 4);

}  // namespace
}  // namespace fracas
