#include "shared/sim/hud.hpp"

namespace fracas {

void take_readings(const Pack& pack, EntityId character, const VariableLookup& lookup,
                   std::vector<Reading>& readings) {
  readings.clear();
  for (std::int32_t index = 0; const Readout& readout : pack.readouts) {
    const auto take = [&, id = ReadoutId{index++}](Holder holder) {
      readings.push_back({id, holder.team, lookup(holder, readout.name)});
    };
    if (readout.of == ReadoutOf::match) take({});
    if (readout.of == ReadoutOf::player && character != EntityId::none) take({character});
    for (std::int32_t team = 1; readout.of == ReadoutOf::team && team <= pack.rules.teams; ++team)
      take({.team = Team{team}});
  }
}

}  // namespace fracas
