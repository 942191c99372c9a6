#include "server/stats/match_counter.hpp"

namespace fracas::replay {

MatchCounter::MatchCounter(const Pack& pack)
    : pack_(pack), uses_(pack), skills_(pack.skills.size()) {}

void MatchCounter::take(const logfile::Entry& entry) {
  // Nothing counts while the results show.
  if (!outline_.end) {
    if (entry.keyframe && (!map_ || entry.tick != reached_)) begin_stretch(entry);
    if (!entry.keyframe) ++match_.ticks;
    reached_ = entry.tick;
    for (const StoryEvent& event : roster_.follow(entry)) count(event);
    uses_.end_entry(entry);
    outline_.follow(entry);
  }
  if (outline_.end && entry.has_view() && !std::exchange(has_counted_wins_, true)) {
    count_wins(entry);
  }
}

Statistics MatchCounter::finish() && {
  if (!map_) return {};
  const std::optional<Outcome>& end = outline_.end;
  match_.decided = end ? 1 : 0;
  match_.decided_early = end && end->tick < Tick{} + pack_.rules.time_limit ? 1 : 0;
  for (std::int32_t team = 1; team <= pack_.rules.teams; ++team) {
    match_.wins_by_team[Team{team}] = end && end->team == Team{team} ? 1 : 0;
  }
  statistics_.maps[{pack_.name, pack_[*map_].name}] = match_;
  for (std::size_t skill = 0; skill < skills_.size(); ++skill) {
    statistics_.skills[{pack_.name, pack_.skills[skill].name}] = skills_[skill];
  }
  for (auto& [name, player] : statistics_.players) player.matches = 1;
  if (outline_.was_cut_off_with_a_verdict) statistics_.notes.emplace(cut_off_notice);
  return std::move(statistics_);
}

// At the log's start, and after a gap.
void MatchCounter::begin_stretch(const logfile::Entry& entry) {
  map_ = entry.view.status.map;
  born_at_.clear();
  const bool has_births = entry.layout.fields > logfile::first_layout.fields;
  for (const logfile::PlayerRow& row : entry.view.scores) {
    statistics_.player({entry.texts[row.name], controller_of(row)});
    const EntityState* character = logfile::find_row(entry.view.entities, row.character);
    born_at_[row.id] =
        character && has_births ? std::clamp(character->born_at, Tick{}, entry.tick) : never;
  }
}

void MatchCounter::count(const StoryEvent& event) {
  using enum OutcomeType;
  if (const auto credit = uses_.credit(event)) count_attack(event, *credit);
  if (event.type == defeat && event.target_controller) count_fall(event);
  if (event.type != join && event.type != leave && event.type != spawn && event.type != collect) {
    return;
  }
  PlayerFigures* player = figures_of(event.actor, event.actor_controller);
  if (!player) return;
  if (event.type == spawn) born_at_[event.actor.player] = event.tick;
  if (event.type == leave) born_at_.erase(event.actor.player);
  if (event.type == collect) ++player->items;
}

void MatchCounter::count_attack(const StoryEvent& event, const UseTracker::Credit& credit) {
  const auto& [by, figures, is_by_weapon] = credit;
  if (by->skill != SkillId::none) skills_[index_of(by->skill)] += figures;
  if (event.type == OutcomeType::hit) {
    PlayerFigures* target = figures_of(event.target, event.target_controller);
    if (target) target->damage_taken += event.amount;
  }
  if (!is_by_weapon) return;
  if (by->actor.player != PlayerId::none) match_.attacks += figures;
  if (PlayerFigures* player = figures_of(by->actor, by->actor_controller))
    player->attacks += figures;
}

void MatchCounter::count_fall(const StoryEvent& defeat) {
  Lives life;
  if (const auto born = born_at_.extract(defeat.target.player); born && born.mapped() != never) {
    life = {1, (defeat.tick - born.mapped()).count()};
  } else if (born) {
    statistics_.notes.emplace(
        "Logs of release 0.1.0 don't say when a life began that was under way at their start or "
        "after a gap, so the length of lives leaves those out.");
  }
  match_.lives += life;
  if (PlayerFigures* player = figures_of(defeat.target, defeat.target_controller)) {
    ++player->falls;
    player->lives += life;
  }
}

void MatchCounter::count_wins(const logfile::Entry& entry) {
  for (const logfile::PlayerRow& row : entry.view.scores) {
    if (!outline_.is_winner(row)) continue;
    const auto player = statistics_.players.find({entry.texts[row.name], controller_of(row)});
    if (player != statistics_.players.end()) player->second.wins = 1;
  }
}

PlayerFigures* MatchCounter::figures_of(const Party& party, std::optional<Controller> controller) {
  return controller ? statistics_.player({party.name, *controller}) : nullptr;
}

}  // namespace fracas::replay
