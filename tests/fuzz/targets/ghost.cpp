// The file that keeps the ghost of a best run.
#include "client/screens/match/ghost.hpp"

#include "shared/base/digest.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"

namespace fracas::fuzz {

Fate feed_ghost(std::string_view input) {
  const SharedPack& pack = sample_packs().back();
  put_on_workbench(screens::trail_file("", *pack, MapId{}),
                   fmt::format("fracas ghost 1 {}\n{}", to_hex(sha256(input)), input));
  const screens::Ghost ghost{workbench(), pack, MapId{}};
  Scene scene{.tick = 1.5,
              .own = Player{},
              .readings = {{*find_named<ReadoutId>(pack->readouts, "started"), Team::none, 1}}};
  for (; const std::optional<EntityState> state = ghost.state_in(scene); ++scene.tick) {
    demand(size_of(*pack).has(*state), "a ghost names nothing that the pack lacks");
    if (scene.entities.size() < 8) scene.entities.push_back(*state);
  }
  if (scene.entities.empty()) return Fate::refused;
  draw(pack, scene, {});
  return Fate::accepted;
}

Seeds ghost_seeds() { return {std::string(4 * sizeof(screens::Footprint), '\1')}; }

}  // namespace fracas::fuzz
