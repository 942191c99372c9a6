#include "client/view/readouts.hpp"

#include <fmt/core.h>

#include "client/view/feed.hpp"
#include "client/view/palette.hpp"
#include "client/view/wording.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::view {
namespace {

constexpr int urgent_seconds = 10;

int whole_seconds_in(double ticks) {
  return static_cast<int>(std::ceil(std::max(ticks, 0.0) / ticks_per_second));
}

// Sides that a script deals have tasks of their own, and don't race for one score.
bool has_unequal_sides(const Pack& pack) { return pack.rules.script_picks_teams; }

std::string caption_of(const FrameContext& frame) {
  const Match& match = frame.scene.match;
  if (is_warm_up(match)) return "WARM-UP";
  if (frame.pack.rules.goal == Goal::survive && match.waves_begun > 0) {
    return fmt::format("WAVE {}", match.waves_begun);
  }
  if (has_unequal_sides(frame.pack)) {
    const Standing* own = frame.standing_of(frame.subject);
    return std::string{own ? team_name(frame.pack, own->team) : ""};
  }
  if (match.judging != Switch::on) return "";
  if (const int limit = score_limit_of(frame.pack, match); limit > 0)
    return fmt::format("FIRST TO {}", limit);
  return frame.pack.rules.goal == Goal::score ? "TOP SCORE WINS" : "";
}

double ticks_played(const Scene& scene) {
  return std::min<double>(scene.tick, scene.match.ended_at.number);
}

// Empty while it is hidden.
std::string value_text(ReadoutArt::Style style, std::int32_t value, double now) {
  using enum ReadoutArt::Style;
  if (style == counter) return std::to_string(value);
  if (value == 0) return "";
  if (style == countdown)
    return clock_text(std::chrono::seconds{
        whole_seconds_in(std::min<double>(value - now, longest_match.count()))});
  return stopwatch_text(style == stopwatch ? now - value : value);
}

Headline clock_of(const FrameContext& frame) {
  const Scene& scene = frame.scene;
  if (frame.pack.scroll && !is_warm_up(scene.match)) {
    return {std::to_string(scene.own ? scene.own->score : static_cast<int>(scene.view_top)),
            "DEPTH"};
  }
  const double played = ticks_played(scene);
  const Ticks limit = time_limit_of(frame.pack, scene.match);
  const bool counts_down = limit < longest_match && scene.match.judging == Switch::on;
  if (const double over = played - limit.count();
      counts_down && frame.pack.rules.goal == Goal::script && over >= ticks_per_second) {
    return {"+" + clock_text(std::chrono::seconds{static_cast<int>(over / ticks_per_second)}),
            "OVERTIME", !frame.is_over()};
  }
  const int seconds = counts_down ? whole_seconds_in(limit.count() - played)
                                  : static_cast<int>(played / ticks_per_second);
  return {clock_text(std::chrono::seconds{seconds}), caption_of(frame),
          counts_down && seconds <= urgent_seconds && !frame.is_over()};
}

}  // namespace

Headline headline_of(const FrameContext& frame) {
  Headline headline = clock_of(frame);
  headline.has_team_scores =
      frame.pack.rules.teams > 0 && (!has_unequal_sides(frame.pack) || frame.art.readouts.empty());
  return headline;
}

std::vector<Placing> leaders_of(const FrameContext& frame, std::size_t count) {
  const auto standings = frame.viewer.standings;
  if (is_warm_up(frame.scene.match) || std::ranges::none_of(standings, &Standing::score)) return {};
  std::vector<Placing> leaders;
  leaders.reserve(standings.size());
  for (const Standing& standing : standings) leaders.push_back({.standing = &standing});
  const auto shown = static_cast<std::ptrdiff_t>(std::min(count, leaders.size()));
  std::ranges::partial_sort(leaders, leaders.begin() + shown, {}, [](const Placing& placing) {
    return std::pair(-std::int64_t{placing.standing->score}, placing.standing->player);
  });
  leaders.erase(leaders.begin() + shown, leaders.end());

  const Standing* own = frame.standing_of(frame.subject);
  if (own && std::ranges::find(leaders, own, &Placing::standing) == leaders.end()) {
    leaders.push_back({.standing = own});
  }
  for (Placing& placing : leaders) {
    const auto is_ahead = [&](const Standing& other) {
      return other.score > placing.standing->score;
    };
    placing.rank = 1 + static_cast<int>(std::ranges::count_if(standings, is_ahead));
  }
  return leaders;
}

std::vector<SkillSlot> slots_of(const FrameContext& frame) {
  if (!frame.scene.own) return {};
  const Player& player = *frame.scene.own;
  const SkillId second = frame.pack[frame.pack.player_kind].second_skill;
  const SkillId hook = frame.pack[frame.pack.player_kind].hook;
  SkillId chosen = frame.viewer.weapon;
  if (chosen == SkillId::none && frame.hero) chosen = frame.hero->state->skill;

  std::vector<SkillSlot> slots;
  for (std::size_t i = 0; i < frame.pack.skills.size(); ++i) {
    const auto skill = static_cast<SkillId>(i);
    if (!has_skill(player, skill)) continue;
    const double left = player.ready_at[i].number - frame.scene.tick;
    const bool apart = skill == second || skill == hook;
    slots.push_back({skill, apart, skill == chosen && !apart,
                     ramp(left, 0, frame.pack[skill].cooldown.count())});
  }
  std::ranges::stable_sort(slots, {}, [&](const SkillSlot& slot) {
    return std::pair(slot.second, slot.skill == second);
  });
  return slots;
}

std::vector<Dial> dials_of(const FrameContext& frame) {
  std::vector<Dial> dials;
  for (const Reading& reading : frame.scene.readings) {
    if (index_of(reading.readout) >= frame.art.readouts.size()) continue;
    const ReadoutArt& art = frame.art[reading.readout];
    std::string value = value_text(art.style, reading.value, ticks_played(frame.scene));
    if (!value.empty()) dials.push_back({art.label, std::move(value), reading.team});
  }
  return dials;
}

std::vector<EffectLeft> effects_left(const FrameContext& frame) {
  constexpr int longest_counted = 99;
  if (!frame.hero) return {};
  std::vector<EffectLeft> effects;
  const auto add = [&](bool applies, std::string_view name, sf::Color colour, Tick until) {
    const int seconds = whole_seconds_in(until.number - frame.scene.tick);
    if (applies) effects.push_back({name, colour, seconds > longest_counted ? 0 : seconds});
  };
  const EntityState& hero = *frame.hero->state;
  const EffectTimers& timers = frame.scene.timers;
  add(hero.is(EntityFlags::hasted), "Haste", palette::gold, timers.speed);
  add(hero.is(EntityFlags::slowed), "Slowed", palette::slow, timers.speed);
  add(hero.is(EntityFlags::empowered), "Fury", palette::harm, timers.damage);
  add(is_shielded(frame.pack, *frame.hero, frame.scene.tick), "Shield", palette::heal,
      timers.shield);
  return effects;
}

const AnimatedEntity* boss_of(const FrameContext& frame) {
  const AnimatedEntity* boss = nullptr;
  for (const AnimatedEntity& entity : frame.animator.entities()) {
    if (!frame.art[entity.state->kind].title.empty() &&
        (!boss || entity.state->id < boss->state->id))
      boss = &entity;
  }
  return boss;
}

std::string respawn_notice(const FrameContext& frame) {
  const Scene& scene = frame.scene;
  if (!scene.own || frame.hero || frame.is_over()) return "";
  switch (is_warm_up(scene.match) ? Respawn::after_delay : frame.pack.rules.respawn) {
    case Respawn::next_wave:
      return "You return with the next wave";
    case Respawn::none:
      return "Your run is over";
    case Respawn::after_delay:
      break;
  }
  if (scene.own->respawn_at == never) return "";
  const int seconds = whole_seconds_in(scene.own->respawn_at.number - scene.tick);
  return seconds > 0 ? fmt::format("Back in {}", seconds) : "";
}

std::vector<KeyHint> key_hints(const Pack& pack, const KeyNames& keys) {
  const Kind& player = pack[pack.player_kind];
  const auto* walk = std::get_if<Walk>(&player.motion);
  const auto any_kind = [&](auto test) { return std::ranges::any_of(pack.kinds, test); };
  const bool finds_weapons =
      any_kind([](const Kind& kind) { return kind.grants != SkillId::none; });
  const bool picks = any_kind(
      [](const Kind& kind) { return kind.role == Role::item && !kind.collected_on_touch; });

  std::vector<KeyHint> hints;
  const auto hint = [&](bool applies, const std::string& key, std::string action) {
    if (applies && !key.empty()) hints.push_back({key, std::move(action)});
  };
  hint(true, keys.move, "move");
  hint(walk && walk->jumps > 0, keys.jump, "jump");
  hint(!player.weapons.empty() || finds_weapons, keys.attack, "attack");
  const bool has_hook = player.hook != SkillId::none;
  if (has_hook) hint(true, keys.second_skill, spoken(pack[player.hook].name));
  if (player.second_skill != SkillId::none) {
    hint(true, has_hook ? keys.extra_skill : keys.second_skill,
         spoken(pack[player.second_skill].name));
  }
  hint(player.weapons.size() > 1 || finds_weapons, keys.switch_weapon, "switch");
  hint(picks, keys.pick, "pick up");
  // What a script makes of the key is for the pack's goal to say, which calls it by this name.
  hint(!picks && pack.script && pack.script->source.find("on_pick") != std::string::npos, keys.pick,
       "pick key");
  return hints;
}

}  // namespace fracas::view
