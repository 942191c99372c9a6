#include "client/replay/logged_tick.hpp"

#include <algorithm>
#include <cmath>

#include "client/scene/interpolation.hpp"
#include "shared/record/difference.hpp"
#include "shared/record/translate.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

EntityState state_between(const EntityState& logged, const LoggedTick& next, Ticks span,
                          double part, const Pack& pack) {
  const EntityState state = drawable(logged, pack);
  const EntityState* later = logfile::find_row(next.view.entities, state.id);
  if (later && later->hp > 0) return between(state, drawable(*later, pack), part);
  return pack[state.kind].role == Role::projectile ? moved_on(state, span.count() * part) : state;
}

std::string text_of(std::string_view field, std::int64_t value, const Pack& pack) {
  const auto name_in = [&](const auto& list) {
    return value >= 0 && value < std::ssize(list) ? list[static_cast<std::size_t>(value)].name
                                                  : "none";
  };
  if (field == "kind" || field == "source_kind") return name_in(pack.kinds);
  if (field == "skill") return name_in(pack.skills);
  if (is_length(field)) return fmt::format("{:.2f}", static_cast<double>(value) / units_per_pixel);
  if (field == "aim") return fmt::format("{:.1f}", static_cast<double>(value) / 10);
  return value == never.number ? "never" : std::to_string(value);
}

}  // namespace

LoggedTick logged_tick_of(const Rerun& rerun) {
  LoggedTick logged{rerun.view(), rerun.entry().texts};
  if (const World* world = rerun.world()) {
    logged.entities = world->entities;
    logged.players = world->players;
  } else {
    logged.notice = fmt::format("This is the log's recorded view, because {}.", rerun.obstacle());
  }
  return logged;
}

void build_scene(const LoggedTick& logged, const LoggedTick* next, double tick, const Pack& pack,
                 Scene& scene) {
  const LoggedTick& goal = next ? *next : logged;
  const Ticks span = goal.tick() - logged.tick();
  const double part = next ? std::clamp((tick - logged.tick().number) / span.count(), 0., 1.) : 0;
  scene.tick = tick;
  scene.match = to_match(logged.view.status);
  scene.view_top = std::lerp(to_pixels(scene.match.view_top),
                             to_pixels(to_match(goal.view.status).view_top), part);
  scene.entities.clear();
  for (const EntityState& entity : logged.view.entities) {
    if (entity.hp > 0) scene.entities.push_back(state_between(entity, goal, span, part, pack));
  }
  find_markers(pack, scene.entities, scene.markers);
  scene.bubbles.clear();
  for (const logfile::PlayerRow& row : logged.view.scores) {
    const Bubble bubble{row.id, emote_from(row.persona.emote), tick - row.persona.emoted_at.number};
    if (bubble.emote != Emote::none && bubble.age >= 0 && bubble.age < Bubble::lifetime)
      scene.bubbles.push_back(bubble);
  }
  scene.crumbles.clear();
  for (const logfile::CrumbleRow& cell : logged.view.crumbles) {
    scene.crumbles.push_back({{cell.column, cell.row}, cell.falls_at});
  }
}

void fill_hud(const LoggedTick& logged, PlayerId followed, const Pack& pack, Scene& scene) {
  const logfile::PlayerRow* player = logfile::find_row(logged.view.scores, followed);
  const EntityId character = player ? player->character : EntityId::none;
  const auto lookup = [&](Holder holder, std::string_view name) {
    for (const logfile::VariableRow& row : logged.view.variables) {
      if (row.entity == holder.entity && row.team == holder.team && logged.texts[row.name] == name)
        return row.value;
    }
    return 0;
  };
  take_readings(pack, character, lookup, scene.readings);
  scene.objective = player ? player->objective : ZoneId::none;
  const Entity* simulated = logfile::find_row(logged.entities, character);
  scene.timers = simulated ? timers_of(*simulated) : EffectTimers{};
}

std::vector<Standing> standings_in(const logfile::View& view, const logfile::Texts& texts) {
  std::vector<Standing> standings;
  const std::size_t count = std::min(view.scores.size(), max_players);
  standings.reserve(count);
  for (const logfile::PlayerRow& score : std::span{view.scores}.first(count)) {
    standings.push_back({score.id, texts[score.name].substr(0, max_name_bytes), score.team,
                         score.bot != 0 ? Controller::bot : Controller::person, score.score,
                         score.defeats, score.falls});
    standings.back().best_time = score.best_time;
    standings.back().appearance =
        score.bot != 0 ? appearance_of_bot(score.id) : appearance_from(score.persona.appearance);
  }
  rank(standings);
  return standings;
}

std::vector<Playback::Field> fields_in(const LoggedTick& logged, EntityId id, const Pack& pack) {
  std::vector<Playback::Field> fields;
  const EntityState* state = logfile::find_row(logged.view.entities, id);
  if (!state) return fields;
  if (state->name != TextId::empty) fields.push_back({"name", logged.texts[state->name]});
  const Entity* entity = logfile::find_row(logged.entities, id);
  if (!entity) {
    for (const auto& [name, value] : fields_of(*state)) {
      fields.push_back({name, text_of(name, value, pack)});
    }
    return fields;
  }
  for_each_field(*entity, [&](const char* name, auto field) {
    fields.push_back({name, text_of(name, field_value(field), pack)});
  });
  const Player* player = logfile::find_row(logged.players, entity->player);
  if (!player || player->character != id) return fields;
  for_each_field(*player, [&](std::string_view name, auto field) {
    const bool is_unused = name.starts_with("ready_at.") && field_value(field) == 0;
    if (is_unused) return;
    fields.push_back({fmt::format("player.{}", name), text_of(name, field_value(field), pack)});
  });
  return fields;
}

}  // namespace fracas
