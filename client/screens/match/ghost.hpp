// The player's best run on a map, shown again beside each later one.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "client/scene/scene.hpp"
#include "client/screens/store/trail.hpp"

namespace fracas::screens {

// Make one for each match. It does nothing in a pack whose stopwatches have no ghost.
class Ghost {
 public:
  Ghost(const std::filesystem::path& folder, SharedPack pack, MapId map);

  // Follows the player's character, and keeps a finished run if it is their best.
  void update(const Scene& scene);
  // Nothing unless the stopwatch runs, and the best run took at least as long.
  [[nodiscard]] std::optional<EntityState> state_in(const Scene& scene) const;

 private:
  std::optional<Tick> start_of_run(const Scene& scene) const;
  void follow(const Scene& scene);
  void finish(Tick start, std::int32_t ticks);

  SharedPack pack_;
  ReadoutId stopwatch_ = ReadoutId::none;
  std::filesystem::path file_;
  Trail best_;
  // The server tells of a start and a finish after the player has passed them, so every tick is
  // kept.
  std::deque<Footprint> recent_;
  Tick newest_;  // of `recent_`
  std::optional<Tick> started_;
};

}  // namespace fracas::screens
