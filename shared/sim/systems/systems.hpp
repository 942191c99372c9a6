// The parts of a step. `step.cpp` calls them in order; each file beside this one holds a few.
#pragma once

#include "shared/sim/systems/step_state.hpp"

namespace fracas {

// dispatch.cpp
void dispatch(Step& step, const Event& event);

// decisions.cpp
void carry_out(Step& step, const Decision& decision);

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

// shuttles.cpp
void run_shuttles(Step& step);

// hook.cpp
// Returns how far the hook got.
Vec cast_hook(Step& step, const SkillUse& use, const Hook& hook);
void pull_on_rope(const Step& step, Entity& body);
void let_go(Entity& body);

// zones.cpp
void meet_zones(Step& step);
void report_contacts(Step& step);

// props.cpp
void take_up(Step& step, const Entity& character, Entity& prop);
void drop_prop_of(Step& step, const Entity& character);
void carry_props(Step& step);
void touch_props(Step& step);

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
void declare(Step& step, Verdict verdict, PlayerId winner = PlayerId::none, Team team = Team::none);

// upkeep.cpp
void expire(Step& step);
void record_history(Step& step);
void clear_away(Step& step);
void keep_incidents(Step& step);

}  // namespace fracas
