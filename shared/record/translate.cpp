#include "shared/record/translate.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "shared/base/overloaded.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

using logfile::Input;
using logfile::Report;
using logfile::Sighting;

// Each value's place is its code in the log.
constexpr std::array outcome_codes{OutcomeType::join,    OutcomeType::leave,  OutcomeType::spawn,
                                   OutcomeType::hit,     OutcomeType::defeat, OutcomeType::drop,
                                   OutcomeType::collect, OutcomeType::end,    OutcomeType::use,
                                   OutcomeType::impact,  OutcomeType::wave};
constexpr std::array hazard_codes{Hazard::none, Hazard::spikes, Hazard::ceiling, Hazard::abyss};
constexpr std::array verdict_codes{Verdict::undecided, Verdict::won, Verdict::drawn, Verdict::lost};

template <typename Code, typename Value, std::size_t size>
Code code_of(const std::array<Value, size>& codes, Value value) {
  const auto code = std::ranges::find(codes, value) - codes.begin();
  assert(code < std::ssize(codes));
  return static_cast<Code>(code);
}

template <typename Code, typename Value, std::size_t size>
Value meaning_of(const std::array<Value, size>& codes, Code code) {
  return codes[index_of(code) < size ? index_of(code) : 0];
}

std::int32_t as_column(bool value) { return value ? 1 : 0; }
std::int32_t as_column(Controller controller) { return as_column(controller == Controller::bot); }

Input input_of(const Event& event, const TextNumbers& numbers) {
  using Type = Input::Type;
  const Overloaded translate{
      [](const Move& move) {
        return Input{.type = Type::move,
                     .x = move.direction.x,
                     .y = move.direction.y,
                     .jump = as_column(move.jump)};
      },
      [](const Look& look) { return Input{.type = Type::look, .aim = look.aim}; },
      [](const Attack& attack) {
        return Input{.type = Type::attack,
                     .aim = attack.aim.value_or(Angle{}),
                     .skill = attack.skill,
                     .aimed = as_column(attack.aim.has_value()),
                     .rewind = attack.rewind.count()};
      },
      [](const Pick&) { return Input{.type = Type::pick}; },
      [&](const Join& join) {
        return Input{.type = Type::join,
                     .name = numbers(join.name),
                     .bot = as_column(join.controller),
                     .team = join.team};
      },
      [](const Leave& leave) {
        return Input{.type = Type::leave, .flag = as_column(leave.may_return)};
      },
      [&](const TakeOver& heir) {
        return Input{
            .type = Type::take_over, .name = numbers(heir.name), .bot = as_column(heir.controller)};
      },
      [](const ChangeTeam& change) {
        return Input{
            .type = Type::change_team, .team = change.team, .flag = as_column(change.forced)};
      },
      [](const Remove& remove) { return Input{.type = Type::remove, .entity = remove.entity}; },
      [](const EndMatch&) { return Input{.type = Type::end_match}; },
      [](const Abort& abort) {
        return Input{.type = Type::abort, .flag = as_column(abort.abandoned)};
      }};
  Input input = std::visit(translate, event.action);
  input.player = event.player;
  return input;
}

std::optional<decltype(Event::action)> action_of(const Input& input, const logfile::Texts& texts) {
  const Controller controller = input.bot != 0 ? Controller::bot : Controller::person;
  switch (input.type) {
    case Input::Type::move:
      return Move{{input.x, input.y}, input.jump != 0};
    case Input::Type::look:
      return Look{input.aim};
    case Input::Type::attack:
      return Attack{input.skill, input.aimed != 0 ? std::optional{input.aim} : std::nullopt,
                    Ticks{input.rewind}};
    case Input::Type::pick:
      return Pick{};
    case Input::Type::join:
      return Join{texts[input.name], controller, input.team};
    case Input::Type::leave:
      return Leave{input.flag != 0};
    case Input::Type::take_over:
      return TakeOver{texts[input.name], controller};
    case Input::Type::change_team:
      return ChangeTeam{input.team, input.flag != 0};
    case Input::Type::remove:
      return Remove{input.entity};
    case Input::Type::end_match:
      return EndMatch{};
    case Input::Type::abort:
      return Abort{input.flag != 0};
  }
  return std::nullopt;
}

Report report_of(const Outcome& outcome, const TextNumbers& numbers) {
  const auto party_of = [&](const Party& party) {
    return Report::Party{party.entity, party.kind, party.player, numbers(party.name)};
  };
  return {.type = code_of<Report::Type>(outcome_codes, outcome.type),
          .actor = party_of(outcome.actor),
          .at = outcome.at,
          .skill = outcome.skill,
          .aim = outcome.aim,
          .target = party_of(outcome.target),
          .amount = outcome.amount,
          .to = outcome.to,
          .hazard = code_of<Report::Hazard>(hazard_codes, outcome.hazard),
          .team = outcome.team,
          .verdict = code_of<Report::Verdict>(verdict_codes, outcome.verdict)};
}

Outcome outcome_of(const Report& report, const logfile::Texts& texts) {
  const auto party_of = [&](const Report::Party& party) {
    return Party{party.entity, party.kind, party.player, texts[party.name]};
  };
  return {.type = meaning_of(outcome_codes, report.type),
          .actor = party_of(report.actor),
          .target = party_of(report.target),
          .skill = report.skill,
          .hazard = meaning_of(hazard_codes, report.hazard),
          .amount = report.amount,
          .at = within_reach(report.at),
          .to = within_reach(report.to),
          .aim = report.aim,
          .team = report.team,
          .verdict = meaning_of(verdict_codes, report.verdict)};
}

logfile::Status status_of(const World& world) {
  const Match& match = world.match;
  return {.tick = world.tick,
          .view_top = match.view_top,
          .waves_begun = match.waves_begun,
          .map = match.map,
          .verdict = code_of<Report::Verdict>(verdict_codes, match.verdict),
          .ended_at = match.ended_at == never ? Tick{} : match.ended_at,
          .winner = match.winner,
          .winning_team = match.winning_team,
          .team_scores = match.team_scores};
}

Sighting sighting_of(const Entity& entity, const Pack& pack, Tick tick) {
  const auto flag = [](bool set, std::uint32_t bit) { return set ? bit : 0; };
  return {.id = entity.id,
          .position = entity.position,
          .velocity = entity.velocity,
          .aim = entity.aim,
          .flags = flag(entity.facing < 0, Sighting::faces_left) |
                   flag(entity.grounded, Sighting::grounded) |
                   flag(is_invincible(entity, tick), Sighting::invincible) |
                   flag(is_giving_way(entity, pack[entity.kind], tick), Sighting::giving_way),
          .hp = entity.hp,
          .kind = entity.kind,
          .player = entity.player,
          .team = entity.team,
          .skill = entity.skill,
          .strides = entity.strides};
}

void add_sightings(const World& world, const Pack& pack, const TextNumbers& numbers,
                   std::vector<Sighting>& sightings) {
  auto label = world.labels.begin();
  for (const Entity& entity : world.entities) {
    Sighting& sighting = sightings.emplace_back(sighting_of(entity, pack, world.tick));
    while (label != world.labels.end() && label->entity < entity.id) ++label;
    if (label != world.labels.end() && label->entity == entity.id) {
      sighting.name = numbers(label->name);
    }
  }
  for (const March& march : world.marches) {
    for (const Entity& member : members_of(world, pack, march)) {
      sightings[static_cast<std::size_t>(&member - world.entities.data())].flags |=
          Sighting::marching;
    }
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
               std::vector<Input>& inputs) {
  inputs.clear();
  for (const Event& event : events) inputs.push_back(input_of(event, numbers));
}

void to_reports(const Outcomes& outcomes, const TextNumbers& numbers,
                std::vector<Report>& reports) {
  reports.clear();
  for (const Outcome& outcome : outcomes) reports.push_back(report_of(outcome, numbers));
}

void to_view(const World& world, const Pack& pack, const TextNumbers& numbers,
             logfile::View& view) {
  view.status = status_of(world);
  view.sightings.clear();
  add_sightings(world, pack, numbers, view.sightings);
  view.scores.clear();
  for (const Player& player : world.players) {
    const Sighting& character = *logfile::find_row(view.sightings, player.character);
    view.scores.push_back({player.id, player.score, player.defeats, player.falls, character.id,
                           character.name, character.team, as_column(player.controller)});
  }
  view.crumbles.clear();
  for (const Crumble& crumble : world.crumbles) {
    view.crumbles.push_back({static_cast<std::uint32_t>(view.crumbles.size() + 1),
                             crumble.cell.column, crumble.cell.row, crumble.falls_at});
  }
}

void to_events(const logfile::Moment& moment, std::vector<Event>& events) {
  events.clear();
  for (const Input& input : moment.inputs) {
    if (auto action = action_of(input, moment.texts)) {
      events.push_back({input.player, std::move(*action)});
    }
  }
}

Outcomes to_outcomes(std::span<const Report> reports, const logfile::Texts& texts, Tick tick) {
  Outcomes outcomes;
  for (const Report& report : reports) {
    if (index_of(report.type) >= outcome_codes.size()) continue;
    outcomes.emplace_back(outcome_of(report, texts)).tick = tick;
  }
  return outcomes;
}

Match to_match(const logfile::Status& status) {
  const Verdict verdict = meaning_of(verdict_codes, status.verdict);
  return {.map = status.map,
          .verdict = verdict,
          .ended_at = verdict == Verdict::undecided ? never : status.ended_at,
          .winner = status.winner,
          .winning_team = status.winning_team,
          .team_scores = status.team_scores,
          .waves_begun = status.waves_begun,
          .view_top = std::clamp(status.view_top, -farthest, farthest)};
}

Vec within_reach(Vec position) {
  return {std::clamp(position.x, -farthest, farthest), std::clamp(position.y, -farthest, farthest)};
}

}  // namespace fracas
