#include "tests/netsim/packs.hpp"

#include <map>

#include "server/content/packs.hpp"
#include "tests/support/must.hpp"

namespace fracas::netsim {

SharedPack built_in(std::string_view name) {
  static std::map<std::string, SharedPack> compiled;
  SharedPack& pack = compiled[std::string(name)];
  if (!pack) pack = must(open_pack({std::string(name)})).pack;
  return pack;
}

SharedPack altered(const SharedPack& pack, const std::function<void(Pack&)>& change) {
  auto copy = std::make_shared<Pack>(*pack);
  change(*copy);
  return copy;
}

SharedPack peaceful(const SharedPack& pack) {
  return altered(pack, [](Pack& copy) {
    copy.rules.players_fight = false;
    for (Map& map : copy.maps) {
      map.level = LevelId::none;
      std::erase_if(map.placements, [&](const Placement& placement) {
        return copy[placement.kind].role == Role::monster || copy[placement.kind].effect;
      });
    }
  });
}

SharedPack shooting_range() {
  return altered(peaceful(built_in("arena")), [](Pack& pack) {
    constexpr std::size_t columns = 15;
    std::vector<Ground> ground(columns * 9, Ground::open);
    ground.resize(ground.size() + columns, Ground::solid);
    pack.rotation = {MapId{}};
    Map& map = pack.maps.front();
    map.terrain = {pixels(32, 32), {}, columns, std::move(ground)};
    map.spawn_points = {pixels(60, 260), pixels(420, 260)};
    map.placements.clear();
    pack.rules.players_fight = true;
    pack.rules.invincibility = {};
    pack.rules.time_limit = longest_match;
    Kind& player = pack.kinds[index_of(pack.player_kind)];
    player.hp = 1'000'000;
    player.weapons.insert(player.weapons.begin(), *find_named<SkillId>(pack.skills, "beam"));
    for (Skill& skill : pack.skills) skill.knockback = {};
  });
}

}  // namespace fracas::netsim
