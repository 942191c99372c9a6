// The parts of a step. `step.cpp` calls them in order; each file beside this one holds a few.
#pragma once

#include "shared/sim/systems/step_state.hpp"

namespace fracas {

// dispatch.cpp
void dispatch(Step& step, const Event& event);

// players.cpp
void join(Step& step, PlayerId id, const Join& request);
void leave(Step& step, PlayerId id, Leave request);
void bring_into_play(Step& step, Player& player, Vec at);
void respawn_players(Step& step);

// minds.cpp
void steer_monsters(Step& step);

// skills.cpp
void use_skills(Step& step);

// movement.cpp
void index_entities(Step& step);
void mark_origins(Step& step);
void move_bodies(Step& step);

// formations.cpp
void form_up(Step& step, FormationId id);
void fire_from_formations(Step& step);
void march_formations(Step& step);

// scroll.cpp
void scroll_view(Step& step);
void score_depth(Step& step);
void lay_stairs(Step& step);

// projectiles.cpp
void fly_projectiles(Step& step);

// hazards.cpp
void meet_hazards(Step& step);
void touch_monsters(Step& step);

// items.cpp
void collect_items(Step& step);
void drop_loot(Step& step);

// placements.cpp
void place(Step& step, std::size_t placement);
void return_placements(Step& step);

// waves.cpp
void run_waves(Step& step);

// judge.cpp
void judge_match(Step& step);
void end_by_score(Step& step);

// upkeep.cpp
void expire(Step& step);
void record_history(Step& step);
void clear_away(Step& step);

}  // namespace fracas
