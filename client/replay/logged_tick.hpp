// One tick of a log, kept for drawing, and the scenes between two of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/replay/playback.hpp"
#include "client/scene/scene.hpp"
#include "shared/record/rerun.hpp"

namespace fracas {

struct LoggedTick {
  logfile::View view;
  logfile::Texts texts;
  // These have every field, and are there only where the tick was simulated.
  std::vector<Entity> entities;
  std::vector<Player> players;
  std::string notice;  // why it wasn't
  // Where the ticks just before this one are missing: the last that the log has before them.
  std::optional<Tick> gap_since;

  Tick tick() const { return view.status.tick; }
};

[[nodiscard]] LoggedTick logged_tick_of(const Rerun& rerun);

// Sets what is the same whoever is followed, but for the outcomes. `next` is null if nothing
// follows on from `logged`.
void build_scene(const LoggedTick& logged, const LoggedTick* next, double tick, const Pack& pack,
                 Scene& scene);

// Sets the readings, and all else that the HUD shows of the `followed` player, who may be none.
void fill_hud(const LoggedTick& logged, PlayerId followed, const Pack& pack, Scene& scene);

[[nodiscard]] std::vector<Standing> standings_in(const logfile::View& view,
                                                 const logfile::Texts& texts);
[[nodiscard]] std::vector<Playback::Field> fields_in(const LoggedTick& logged, EntityId id,
                                                     const Pack& pack);

}  // namespace fracas
