#include <gmock/gmock.h>

#include "server/content/packs.hpp"
#include "server/referee/referee.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

// All join at once, are put onto each zone and prop of the map in turn, and leave at once.
std::vector<Event> herd(const World& world, const Pack& pack, std::uint32_t crowd, Tick last) {
  std::vector<Event> events;
  for (std::uint32_t id = 1; id <= crowd && world.tick == Tick{}; ++id)
    events.push_back({PlayerId{id}, Join{"", id % 2 == 0 ? Controller::bot : Controller::person}});
  std::vector<Vec> places;
  for (const Zone& zone : pack[world.match.map].zones) places.push_back(zone.box.centre());
  for (const Entity& entity : world.entities) {
    if (pack[entity.kind].role == Role::prop) places.push_back(entity.position);
  }
  constexpr std::int32_t stay = 5;
  for (const Player& player : world.players) {
    if (world.tick == last) {
      events.push_back({player.id, Leave{}});
    } else if (world.tick.number % stay == 0 && !places.empty()) {
      const Vec place = places[static_cast<std::size_t>(world.tick.number / stay) % places.size()];
      events.push_back({.action = Decision{decide::MoveTo{player.character, place}}});
    }
  }
  return events;
}

TEST(BuiltInScripts, KeepToTheirBudgetWithAThousandPlayers) {
  int scripts = 0;
  for (const BuiltInPack& mode : built_in_packs()) {
    const SharedPack pack = must(open_pack({mode.name})).pack;
    if (!pack->script) continue;
    ++scripts;
    constexpr Tick last{520};
    Referee referee{pack};
    World world = start_match(*pack, {.map = pack->rotation.front()}).world;
    while (world.tick <= last + Ticks{1}) {
      std::vector<Event> events = herd(world, *pack, 1000, last);
      const auto refereed = referee.decide(world, events);
      ASSERT_TRUE(refereed) << mode.name << ": " << describe_abort(world.tick, refereed.error());
      step(world, *pack, events);
    }
  }
  EXPECT_GE(scripts, 5);
}

}  // namespace
}  // namespace fracas
