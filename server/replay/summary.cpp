// `info` and `state`: a log as a whole, and at one tick.
#include <map>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "server/replay/commands.hpp"
#include "server/replay/terminal.hpp"
#include "server/story/fields.hpp"
#include "server/story/match_outline.hpp"
#include "server/story/story.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/translate.hpp"

namespace fracas::replay {
namespace {

// What only a pass through the whole log tells.
struct Contents : MatchOutline {
  std::vector<std::string> players;  // in the order that they came
  std::set<std::uint32_t> rules_versions;
  std::vector<logfile::Flaw> flaws;
};

Contents contents_of(const MatchLog& log) {
  Contents contents;
  std::set<std::string> known;
  const auto meet = [&](const std::string& name) {
    if (known.insert(name).second) contents.players.push_back(name);
  };
  Progress progress{log.index().first_tick(), log.index().last_tick()};
  auto cursor = log.cursor();
  while (cursor.advance()) {
    const logfile::Entry& entry = cursor.entry();
    if (entry.keyframe) {
      progress.reach(entry.tick);
      contents.rules_versions.insert(entry.rules_version);
      for (const logfile::PlayerRow& score : entry.view.scores) meet(entry.texts[score.name]);
    }
    for (const Outcome& outcome : to_outcomes(entry)) {
      if (outcome.type == OutcomeType::join) meet(outcome.actor.name);
    }
    contents.follow(entry);
  }
  contents.flaws = log.flaws(cursor);
  return contents;
}

std::string start_of(const logfile::Header& header) {
  return utc_text(std::chrono::floor<std::chrono::seconds>(header.started));
}

std::string_view word_for(logfile::LogEnding ending) {
  constexpr std::array words{"open", "finished", "suspended", "abandoned"};
  return words.at(index_of(ending));
}

std::string_view sentence_for(logfile::LogEnding ending) {
  constexpr std::array sentences{"no: it was cut short, or is still being written", "yes",
                                 "yes: the server stopped cleanly, and may carry on",
                                 "no: it was cut short"};
  return sentences.at(index_of(ending));
}

Json info_as_json(const MatchLog& log, const Contents& contents) {
  Json info{{"pack", log.header().pack},
            {"map", log.header().map},
            {"ticks", log.index().last_tick().number},
            {"players", contents.players},
            {"complete", log.index().complete()},
            {"ending", word_for(log.index().ending)},
            {"first_tick", log.index().first_tick().number},
            {"room", log.header().room},
            {"started", start_of(log.header())},
            {"release", log.header().release},
            {"rules_versions", contents.rules_versions},
            {"flaws", flaws_as_json(contents.flaws)}};
  if (contents.ending) info["match_ending"] = name_of(*contents.ending);
  if (contents.end) {
    info["verdict"] = name_of(contents.end->verdict);
    const std::string winner = winner_of(*contents.end, *log.pack());
    if (!winner.empty()) info["winner"] = winner;
  }
  return info;
}

void print_info(const MatchLog& log, const Contents& contents) {
  const auto row = [](std::string_view label, std::string_view value) {
    if (!value.empty()) print_line(fmt::format("{:<10}{}", label, value));
  };
  const logfile::Index& index = log.index();
  row("Pack", log.header().pack);
  row("Map", log.header().map);
  row("Room", log.header().room);
  row("Started", fmt::format("{} by Fracas {}", start_of(log.header()), log.header().release));
  row("Ticks", fmt::format("{} to {} ({})", index.first_tick().number, index.last_tick().number,
                           clock_text(index.last_tick() - index.first_tick())));
  row("Players", fmt::format("{}", fmt::join(contents.players, ", ")));
  if (contents.end) {
    row("Result", sentence_of(*contents.end, *log.pack()));
  } else if (contents.ending) {
    row("Result", fmt::format("The match was {}, and has no winner.", name_of(*contents.ending)));
  }
  const bool own_rules = contents.rules_versions == std::set{rules_version};
  row("Rules", fmt::format("version {}{}", fmt::join(contents.rules_versions, " and "),
                           own_rules ? "" : fmt::format("; this release has {}", rules_version)));
  row("Complete", sentence_for(index.ending));
  for (const logfile::Flaw& flaw : contents.flaws) row("Flaw", describe(flaw));
}

struct State {
  logfile::View view;
  logfile::Texts texts;
  std::string obstacle;  // to an exact state
};

State state_near(Rerun rerun, Tick tick) {
  const auto here = [&] { return State{rerun.view(), rerun.entry().texts, rerun.obstacle()}; };
  State state = here();
  // A later view may be nearer than the one before.
  const Tick horizon = tick + (tick - state.view.status.tick);
  while (state.view.status.tick < tick && rerun.advance() && rerun.entry().tick < horizon) {
    if (rerun.entry().has_view()) state = here();
  }
  return state;
}

// An object for each holder that has any.
using Variables = std::map<Holder, Json>;

Variables variables_in(const State& state) {
  Variables variables;
  for (const logfile::VariableRow& row : state.view.variables)
    variables[{row.entity, row.team}][state.texts[row.name]] = row.value;
  return variables;
}

Json variables_of(Holder holder, const Variables& variables) {
  const auto found = variables.find(holder);
  return found == variables.end() ? Json::object() : found->second;
}

Json teams_in(const State& state, const Variables& variables, const Pack& pack) {
  Json teams = Json::array();
  for (std::int32_t team = 1; team <= pack.rules.teams; ++team) {
    teams.push_back({{"team", team},
                     {"score", state.view.status.team_scores.at(index_of(Team{team}) - 1)},
                     {"vars", variables_of({.team = Team{team}}, variables)}});
  }
  return teams;
}

void print_variables(const State& state, const Variables& variables) {
  if (!variables.empty()) print_line("");
  for (const auto& [holder, values] : variables) {
    std::string line = "Match";
    if (holder.team != Team::none) line = fmt::format("Team {}", number_of(holder.team));
    if (holder.entity != EntityId::none) line = fmt::format("Entity {}", number_of(holder.entity));
    const EntityState* entity = logfile::find_row(state.view.entities, holder.entity);
    if (entity && entity->name != TextId::empty)
      line += fmt::format(" ({})", state.texts[entity->name]);
    for (char before = ':'; const auto& [name, value] : values.items())
      line += fmt::format("{} {} = {}", std::exchange(before, ','), name, value.dump());
    print_line(line);
  }
}

Json json_of(const EntityState& entity, const State& state, const Pack& pack) {
  const std::string& kind = pack[entity.kind].name;
  const std::string& name = state.texts[entity.name];
  Json json{{"id", number_of(entity.id)},         {"kind", kind},
            {"name", name.empty() ? kind : name}, {"x", rounded(entity.position.x)},
            {"y", rounded(entity.position.y)},    {"hp", entity.hp}};
  if (std::holds_alternative<GridStep>(pack[pack.player_kind].motion)) {
    const Cell cell = pack[state.view.status.map].terrain.cell_at(within_world(entity.position));
    json["cell"] = {cell.column, cell.row};
  }
  const auto* score = logfile::find_row(state.view.scores, entity.player);
  if (score && score->character == entity.id) json["score"] = score->score;
  if (entity.team != Team::none) json["team"] = number_of(entity.team);
  if (entity.carrier != EntityId::none) json["carrier"] = number_of(entity.carrier);
  return json;
}

void print_entities(const Json& entities) {
  constexpr std::string_view layout = "{:>6}  {:<16}{:>11}{:>11}{:>6}  {:<12}{}";
  const bool has_cells = !entities.empty() && entities.front().contains("cell");
  print_line(fmt::format(layout, "id", "kind", "x", "y", "hp", has_cells ? "cell" : "", "name"));
  for (const Json& entity : entities) {
    const auto length = [&](const char* key) {
      return fmt::format("{:.2f}", entity[key].get<double>());
    };
    print_line(fmt::format(layout, entity["id"].dump(), entity["kind"].get<std::string>(),
                           length("x"), length("y"), entity["hp"].dump(),
                           has_cells ? entity["cell"].dump() : "",
                           entity["name"].get<std::string>()));
  }
}

}  // namespace

Result<Check> show_info(const Arguments& arguments) {
  const auto log = MatchLog::open(arguments.log);
  if (!log) return fail(log.error());
  const Contents contents = contents_of(*log);
  if (arguments.json) {
    print_json(info_as_json(*log, contents));
  } else {
    print_info(*log, contents);
  }
  return Check::passed;
}

Result<Check> show_state(const Arguments& arguments) {
  const auto log = MatchLog::open(arguments.log);
  if (!log) return fail(log.error());
  auto rerun = rerun_to(*log, arguments.tick);
  if (!rerun) return fail(rerun.error());
  warn_of(rerun->cursor().flaws());
  const State state = state_near(std::move(*rerun), arguments.tick);
  const Tick tick = state.view.status.tick;
  if (!state.obstacle.empty()) {
    warn(fmt::format("This is tick {} of the log's view track, because {}.", tick.number,
                     state.obstacle));
  } else if (tick != arguments.tick) {
    warn(fmt::format("The log lacks tick {}, so this is tick {}.", arguments.tick.number,
                     tick.number));
  }

  const Variables variables = variables_in(state);
  Json entities = Json::array();
  for (const EntityState& entity : state.view.entities) {
    entities.push_back(json_of(entity, state, *log->pack()));
    if (variables.contains({entity.id})) entities.back()["vars"] = variables.at({entity.id});
  }
  if (arguments.json) {
    print_json({{"tick", tick.number},
                {"simulated", state.obstacle.empty()},
                {"vars", variables_of({}, variables)},
                {"teams", teams_in(state, variables, *log->pack())},
                {"entities", std::move(entities)}});
  } else {
    print_line(fmt::format("Tick {} ({})", tick.number, clock_text(tick - Tick{})));
    print_entities(entities);
    print_variables(state, variables);
  }
  return Check::passed;
}

}  // namespace fracas::replay
