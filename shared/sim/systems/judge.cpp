// Whether the match is over, and who won: one judge for each goal.
#include <algorithm>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// The best of some scores, unless it is shared.
template <typename Id>
class Lead {
 public:
  void consider(Id id, std::int32_t score) {
    if (score == best_) leader_ = Id::none;
    if (score > best_) leader_ = id;
    best_ = std::max(best_, score);
  }
  Id leader() const { return leader_; }
  std::int32_t best() const { return best_; }

 private:
  Id leader_ = Id::none;
  std::int32_t best_ = -1;
};

template <typename Filter>
Lead<PlayerId> lead_among(const World& world, Filter counts) {
  Lead<PlayerId> lead;
  for (const Player& player : world.players) {
    if (counts(player)) lead.consider(player.id, player.score);
  }
  return lead;
}

Lead<PlayerId> player_lead(const World& world) {
  return lead_among(world, [](const Player&) { return true; });
}

Lead<Team> team_lead(const Step& step) {
  Lead<Team> lead;
  for (std::int32_t team = 1; team <= step.pack.rules.teams; ++team) {
    lead.consider(Team{team}, step.world.match.team_scores[static_cast<std::size_t>(team - 1)]);
  }
  return lead;
}

void declare_winner(Step& step, PlayerId winner) {
  declare(step, winner == PlayerId::none ? Verdict::drawn : Verdict::won, winner);
}

bool is_up(const World& world, const Player& player) {
  return in_play(character_of(world, player));
}

bool are_all_down(const World& world) {
  return !world.players.empty() &&
         std::ranges::none_of(world.players, [&](const Player& p) { return is_up(world, p); });
}

bool is_score_limit_reached(const Step& step) {
  const std::int32_t limit = score_limit_of(step.pack, step.world.match);
  if (limit == 0) return false;
  return (step.pack.rules.teams > 0 ? team_lead(step).best() : player_lead(step.world).best()) >=
         limit;
}

bool is_level_cleared(const Step& step) {
  if (step.map.level == LevelId::none) return false;
  const Level& level = step.pack[step.map.level];
  const Match& match = step.world.match;
  return !level.repeats && match.waves_begun >= std::ssize(level.waves) &&
         match.cleared_at != never;
}

bool is_all_gathered(const Step& step) {
  const auto is_item = [&](KindId kind) { return step.pack[kind].role == Role::item; };
  const auto is_left = [&](const Entity& entity) {
    const bool returns = entity.placement >= 0 && step.pack[entity.kind].returns_after > Ticks{};
    return is_item(entity.kind) && (in_play(entity) || returns);
  };
  const auto brings_item = [&](const RespawnTimer& timer) {
    return is_item(step.map.placements[static_cast<std::size_t>(timer.placement)].kind);
  };
  return std::ranges::none_of(step.world.entities, is_left) &&
         std::ranges::none_of(step.world.respawn_timers, brings_item) &&
         (step.map.level == LevelId::none || is_level_cleared(step));
}

bool has_formation_landed(const Step& step) {
  return std::ranges::any_of(step.world.marches, [&](const March& march) {
    const std::optional<Fixed> line = step.pack[march.formation].lands_at;
    return line && std::ranges::any_of(members_of(step.world, step.pack, march), [&](auto& member) {
             return in_play(member) && hitbox_of(step.pack, member).bounds().bottom > *line;
           });
  });
}

void judge_survival(Step& step, bool time_is_up) {
  if (are_all_down(step.world)) {
    declare(step, Verdict::lost);
  } else if (time_is_up || is_level_cleared(step) || is_score_limit_reached(step)) {
    declare(step, Verdict::won);
  }
}

void judge_last_alive(Step& step, bool time_is_up) {
  const World& world = step.world;
  if (is_entry_open(step.pack, world.tick) && !time_is_up) return;
  const auto contends = [&](const Player& player) { return is_contender(step.pack, player); };
  const auto survives = [&](const Player& player) {
    return contends(player) && is_up(world, player);
  };
  const auto survivors = std::ranges::count_if(world.players, survives);
  // A lone contender plays on for depth. With none, the latecomers play until all have fallen.
  const bool decided = world.match.contenders == 0
                           ? are_all_down(world)
                           : survivors < std::min(world.match.contenders, 2);
  if (!decided && !time_is_up) return;
  declare_winner(step, survivors > 0 ? lead_among(world, survives).leader()
                                     : lead_among(world, contends).leader());
}

}  // namespace

void declare(Step& step, Verdict verdict, PlayerId winner, Team team) {
  World& world = step.world;
  world.match.verdict = verdict;
  world.match.ended_at = world.tick;
  world.match.winner = winner;
  world.match.winning_team = team;
  const Player* player = find_player(world, winner);
  report(step, {.type = OutcomeType::end,
                .actor = player ? party_of(world, character_of(world, *player)) : Party{},
                .team = team,
                .verdict = verdict});
}

void end_by_score(Step& step) {
  if (is_over(step.world)) return;
  if (step.pack.rules.teams == 0) {
    declare_winner(step, player_lead(step.world).leader());
    return;
  }
  const Team team = team_lead(step).leader();
  declare(step, team == Team::none ? Verdict::drawn : Verdict::won, PlayerId::none, team);
}

void judge_match(Step& step) {
  if (step.world.match.judging == Switch::off || is_over(step.world)) return;
  const Goal goal = step.pack.rules.goal;
  const bool time_is_up = step.world.tick >= Tick{} + time_limit_of(step.pack, step.world.match);
  if (has_formation_landed(step)) {
    declare(step, Verdict::lost);
  } else if (goal == Goal::script) {
    if (step.world.tick >= Tick{} + longest_match) end_by_score(step);
  } else if (goal == Goal::survive) {
    judge_survival(step, time_is_up);
  } else if (goal == Goal::last_alive) {
    judge_last_alive(step, time_is_up);
  } else if (time_is_up || is_score_limit_reached(step) ||
             (goal == Goal::gather && is_all_gathered(step))) {
    end_by_score(step);
  }
}

}  // namespace fracas
