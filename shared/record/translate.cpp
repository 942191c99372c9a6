#include "shared/record/translate.hpp"

#include <algorithm>
#include <optional>

#include "shared/base/overloaded.hpp"
#include "shared/sim/capture.hpp"

namespace fracas {
namespace {

using logfile::EventRow;
using logfile::OutcomeRow;

// A later release may know more.
template <typename Value>
Value known_or_first(Value value, const auto& names) {
  return index_of(value) < names.size() ? value : Value{};
}

std::int32_t as_column(bool value) { return value ? 1 : 0; }
std::int32_t as_column(Controller controller) { return as_column(controller == Controller::bot); }

EventRow input_of(const Event& event, const TextNumbers& numbers) {
  using Type = EventRow::Type;
  const Overloaded translate{
      [](const Move& move) {
        return EventRow{.type = Type::move,
                        .x = move.direction.x,
                        .y = move.direction.y,
                        .jump = as_column(move.jump),
                        .flag = as_column(move.hook)};
      },
      [](const Look& look) { return EventRow{.type = Type::look, .aim = look.aim}; },
      [](const Attack& attack) {
        return EventRow{.type = Type::attack,
                        .aim = attack.aim.value_or(Angle{}),
                        .skill = attack.skill,
                        .aimed = as_column(attack.aim.has_value()),
                        .rewind = attack.rewind.count()};
      },
      [](const Pick&) { return EventRow{.type = Type::pick}; },
      [&](const Join& join) {
        return EventRow{.type = Type::join,
                        .name = numbers(join.name),
                        .bot = as_column(join.controller),
                        .team = join.team};
      },
      [](const Leave& leave) {
        return EventRow{.type = Type::leave, .flag = as_column(leave.may_return)};
      },
      [&](const TakeOver& heir) {
        return EventRow{
            .type = Type::take_over, .name = numbers(heir.name), .bot = as_column(heir.controller)};
      },
      [](const ChangeTeam& change) {
        return EventRow{
            .type = Type::change_team, .team = change.team, .flag = as_column(change.forced)};
      },
      [](const Remove& remove) { return EventRow{.type = Type::remove, .entity = remove.entity}; },
      [](const EndMatch&) { return EventRow{.type = Type::end_match}; },
      [](const Abort& abort) {
        return EventRow{.type = Type::abort, .flag = as_column(abort.abandoned)};
      },
      [&](const Decision& decision) {
        return EventRow{.type = Type::decide,
                        .name = numbers(decision.variable),
                        .flag = static_cast<std::int32_t>(decision.verb.index()),
                        .arguments = arguments_of(decision.verb)};
      }};
  EventRow input = std::visit(translate, event.action);
  input.player = event.player;
  return input;
}

std::optional<decltype(Event::action)> action_of(const EventRow& input,
                                                 const logfile::Texts& texts) {
  const Controller controller = input.bot != 0 ? Controller::bot : Controller::person;
  switch (input.type) {
    case EventRow::Type::move:
      return Move{{input.x, input.y}, input.jump != 0, input.flag != 0};
    case EventRow::Type::look:
      return Look{input.aim};
    case EventRow::Type::attack:
      return Attack{input.skill, input.aimed != 0 ? std::optional{input.aim} : std::nullopt,
                    Ticks{input.rewind}};
    case EventRow::Type::pick:
      return Pick{};
    case EventRow::Type::join:
      return Join{texts[input.name], controller, input.team};
    case EventRow::Type::leave:
      return Leave{input.flag != 0};
    case EventRow::Type::take_over:
      return TakeOver{texts[input.name], controller};
    case EventRow::Type::change_team:
      return ChangeTeam{input.team, input.flag != 0};
    case EventRow::Type::remove:
      return Remove{input.entity};
    case EventRow::Type::end_match:
      return EndMatch{};
    case EventRow::Type::abort:
      return Abort{input.flag != 0};
    case EventRow::Type::decide:
      if (const auto verb =
              decide::verb_from(static_cast<std::size_t>(input.flag), input.arguments))
        return Decision{*verb, texts[input.name]};
  }
  return std::nullopt;
}

OutcomeRow report_of(const Outcome& outcome, const TextNumbers& numbers) {
  const auto party_of = [&](const Party& party) {
    return OutcomeRow::Party{party.entity, party.kind, party.player, numbers(party.name)};
  };
  return {.type = outcome.type,
          .actor = party_of(outcome.actor),
          .at = outcome.at,
          .skill = outcome.skill,
          .aim = outcome.aim,
          .target = party_of(outcome.target),
          .amount = outcome.amount,
          .to = outcome.to,
          .hazard = outcome.hazard,
          .team = outcome.team,
          .verdict = outcome.verdict,
          .zone = outcome.zone,
          .banner = outcome.banner};
}

Outcome outcome_of(const OutcomeRow& report, const logfile::Texts& texts) {
  const auto party_of = [&](const OutcomeRow::Party& party) {
    return Party{party.entity, party.kind, party.player, texts[party.name]};
  };
  return {.type = report.type,
          .actor = party_of(report.actor),
          .target = party_of(report.target),
          .skill = report.skill,
          .hazard = known_or_first(report.hazard, hazard_names),
          .amount = report.amount,
          .at = within_world(report.at),
          .to = within_world(report.to),
          .aim = report.aim,
          .team = report.team,
          .verdict = known_or_first(report.verdict, verdict_names),
          .zone = report.zone,
          .banner = report.banner};
}

logfile::MatchRow status_of(const World& world) {
  const Match& match = world.match;
  return {.tick = world.tick,
          .view_top = match.view_top,
          .waves_begun = match.waves_begun,
          .map = match.map,
          .verdict = match.verdict,
          .ended_at = match.ended_at == never ? Tick{} : match.ended_at,
          .winner = match.winner,
          .winning_team = match.winning_team,
          .team_scores = match.team_scores,
          .score_limit = match.options.score_limit,
          .time_limit = match.options.time_limit,
          .open_doors = match.open_doors};
}

void add_entities(const World& world, const Pack& pack, const TextNumbers& numbers,
                  std::vector<EntityState>& states) {
  auto label = world.labels.begin();
  for (const Entity& entity : world.entities) {
    EntityState& state = states.emplace_back(state_of(entity, world, pack));
    while (label != world.labels.end() && label->entity < entity.id) ++label;
    if (label != world.labels.end() && label->entity == entity.id)
      state.name = numbers(label->name);
  }
}

}  // namespace

TextNumbers adding_to(logfile::Texts& texts) {
  return [&texts](std::string_view text) { return texts.intern(text); };
}

TextNumbers found_in(const logfile::Texts& texts) {
  return [&texts](std::string_view text) { return texts.find(text); };
}

void to_inputs(std::span<const Event> events, const TextNumbers& numbers,
               std::vector<EventRow>& inputs) {
  inputs.clear();
  for (const Event& event : events) inputs.push_back(input_of(event, numbers));
}

void to_reports(const Outcomes& outcomes, const TextNumbers& numbers,
                std::vector<OutcomeRow>& reports) {
  reports.clear();
  for (const Outcome& outcome : outcomes) reports.push_back(report_of(outcome, numbers));
}

void to_view(const World& world, const Pack& pack, const TextNumbers& numbers,
             logfile::View& view) {
  view.status = status_of(world);
  view.entities.clear();
  add_entities(world, pack, numbers, view.entities);
  view.scores.clear();
  for (const Player& player : world.players) {
    const EntityState& character = *logfile::find_row(view.entities, player.character);
    view.scores.push_back({player.id, player.score, player.defeats, player.falls, character.id,
                           character.name, character.team, as_column(player.controller),
                           player.best_time, player.objective.zone});
  }
  view.crumbles.clear();
  for (const Crumble& crumble : world.crumbles) {
    view.crumbles.push_back({static_cast<std::uint32_t>(view.crumbles.size() + 1),
                             crumble.cell.column, crumble.cell.row, crumble.falls_at});
  }
  view.variables.clear();
  for (const auto& [holder, name, value] : world.variables) {
    view.variables.push_back({static_cast<std::uint32_t>(view.variables.size() + 1), holder.entity,
                              holder.team, numbers(world.variable_names[index_of(name)]), value});
  }
}

void to_events(const logfile::Entry& entry, std::vector<Event>& events) {
  events.clear();
  for (const EventRow& input : entry.inputs) {
    if (auto action = action_of(input, entry.texts)) {
      events.push_back({input.player, std::move(*action)});
    }
  }
}

Outcomes to_outcomes(std::span<const OutcomeRow> reports, const logfile::Texts& texts, Tick tick) {
  Outcomes outcomes;
  for (const OutcomeRow& report : reports) {
    if (index_of(report.type) >= outcome_type_count) continue;
    outcomes.emplace_back(outcome_of(report, texts)).tick = tick;
  }
  return outcomes;
}

Match to_match(const logfile::MatchRow& status) {
  const Verdict verdict = known_or_first(status.verdict, verdict_names);
  return {.map = status.map,
          .verdict = verdict,
          .ended_at = verdict == Verdict::undecided ? never : status.ended_at,
          .winner = status.winner,
          .winning_team = status.winning_team,
          .team_scores = status.team_scores,
          .waves_begun = status.waves_begun,
          .view_top = std::clamp(status.view_top, -farthest, farthest),
          .options = {status.score_limit, status.time_limit},
          .open_doors = status.open_doors};
}

}  // namespace fracas
