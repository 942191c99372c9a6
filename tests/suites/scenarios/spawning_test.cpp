#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

void fill_room_in_one_tick(const Pack& pack, MapId map) {
  constexpr std::uint32_t players = 1000;
  std::vector<Event> joins;
  for (std::uint32_t id = 1; id <= players; ++id) joins.push_back({PlayerId{id}, Join{}});
  World world = start_match(pack, {.map = map}).world;
  step(world, pack, joins);
  ASSERT_EQ(world.players.size(), players);
  for (const Player& player : world.players) {
    const Entity& character = character_of(world, player);
    const Box body = hitbox_of(pack, character).bounds();
    ASSERT_TRUE(in_play(character));
    ASSERT_TRUE(pack[map].terrain.has_room_for(body));
    ASSERT_FALSE(pack[map].terrain.touches(body, Ground::spikes));
  }
}

TEST(Spawning, FullRoomInOneTickLandsInNoWallOnAnyBuiltInMap) {
  ASSERT_GE(built_in_packs().size(), 6);
  for (const BuiltInPack& listed : built_in_packs()) {
    const auto chosen = open_pack({listed.name});
    ASSERT_TRUE(chosen) << chosen.error().message;
    for (std::size_t map = 0; map < chosen->pack->maps.size(); ++map) {
      SCOPED_TRACE(listed.name + "/" + chosen->pack->maps[map].name);
      fill_room_in_one_tick(*chosen->pack, static_cast<MapId>(map));
    }
  }
}

}  // namespace
}  // namespace fracas
