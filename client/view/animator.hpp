// What the view remembers of each entity from frame to frame, to make it move with life. It needs
// no display.
#pragma once

#include <array>
#include <limits>
#include <span>
#include <unordered_map>
#include <vector>

#include "client/view/pack_art.hpp"

namespace fracas::view {

inline constexpr double long_ago = 1e9;
// Of entities that are not in the scene. Past this they are all forgotten.
inline constexpr std::size_t max_absent_histories = 16'384;

// A hook on its way out, holding, or on its way back.
struct Rope {
  Point end;
  float reach = 0;  // the share of the way to `end`; 0 while there is no rope
};

// An entity as it is shown. The times are in ticks.
struct AnimatedEntity {
  const EntityState* state = nullptr;
  Point at;  // on a grid, it glides from cell to cell
  Point stretch{1, 1};
  bool moving = false;
  double since_seen = 0;
  double since_spawn = long_ago;
  double since_hurt = long_ago;
  double since_attack = long_ago;
  Rope rope;
};

// The simulation reports none of these, so they are read from how a walker moves.
struct Footfall {
  enum class Type { jump, air_jump, landing, stride };

  Type type = Type::jump;
  Point at;  // its feet
  PlayerId player = PlayerId::none;
};

class Animator {
 public:
  // The entities point into `scene`.
  void update(const Pack& pack, const Scene& scene, double now);

  std::span<const AnimatedEntity> entities() const { return entities_; }
  // Those of the last update.
  std::span<const Footfall> footfalls() const { return footfalls_; }
  std::size_t remembered() const { return histories_.size(); }
  // Null if it is not in the scene.
  const AnimatedEntity* find(EntityId entity) const;
  // Where the target of one of the last update's outcomes is seen. What involves the player is told
  // at once, while others are drawn a little in the past, so that may not be `outcome.at`.
  Point place_of(const Outcome& outcome) const;
  // From 0 for a closed door, or a zone that is none, to 1.
  float openness_of(const Zone& zone) const;

 private:
  struct History {
    std::size_t place = 0;  // in `entities_`, if it is still there
    std::uint64_t seen_in = 0;
    Point at;
    std::optional<Point> was_at;  // in the frame before a blow
    Point velocity;
    bool grounded = false;
    double touched_at = 0;
    double first_seen_at = 0;
    double spawned_at = -long_ago;
    double gone_at = -long_ago;
    double hurt_at = -long_ago;
    double attacked_at = -long_ago;
    double jumped_at = -long_ago;
    double landed_at = -long_ago;
    double strode_at = -long_ago;
    Tick born_at;
    bool hooked = false;
    Point rope_end;
    double cast_at = -long_ago;
    double held_at = -long_ago;
  };

  void note(const Pack& pack, const Outcome& outcome, double elapsed);
  void move_doors(DoorSet open, double elapsed);
  void follow_carriers();
  Rope follow_rope(const EntityState& state, History& history) const;
  bool is_gone(const EntityState& state) const;
  History& history_of(EntityId entity);
  AnimatedEntity follow(const Pack& pack, const EntityState& state, double elapsed);
  void watch_feet(const Kind& kind, const Walk& walk, const EntityState& state, History& history);

  std::unordered_map<EntityId, History> histories_;
  std::vector<AnimatedEntity> entities_;
  std::vector<Footfall> footfalls_;
  std::uint64_t updates_ = 1;
  double now_ = 0;
  Point cell_size_;
  std::array<float, std::numeric_limits<DoorSet>::digits> doors_{};
};

// The frame of its sheet that an entity shows.
[[nodiscard]] int frame_for(const Sheet& sheet, const Kind& kind, const AnimatedEntity& entity,
                            double now);

// Whether an invincible entity is in the faint half of its blink, which changes every 5 ticks.
[[nodiscard]] bool blinks_out(const EntityState& state, double tick);

// Whether a character is invincible for longer than a spawn or a hit makes it.
[[nodiscard]] bool is_shielded(const Pack& pack, const AnimatedEntity& entity, double tick);

}  // namespace fracas::view
