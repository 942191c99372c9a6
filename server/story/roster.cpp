#include "server/story/roster.hpp"

#include "shared/record/translate.hpp"

namespace fracas::replay {
namespace {

using Arrivals = std::map<std::pair<PlayerId, std::string_view>, Controller>;

Arrivals arrivals_in(const logfile::Entry& entry) {
  using Type = logfile::EventRow::Type;
  Arrivals arrivals;
  for (const logfile::EventRow& input : entry.inputs) {
    if (input.type != Type::join && input.type != Type::take_over) continue;
    arrivals[{input.player, entry.texts[input.name]}] =
        input.bot != 0 ? Controller::bot : Controller::person;
  }
  return arrivals;
}

}  // namespace

std::vector<StoryEvent> Roster::follow(const logfile::Entry& entry) {
  if (entry.keyframe) {
    members_.clear();
    for (const logfile::PlayerRow& row : entry.view.scores) {
      const EntityState* character = logfile::find_row(entry.view.entities, row.character);
      const KindId kind = character ? character->kind : KindId::none;
      members_[row.id] = {{row.character, kind, row.id, entry.texts[row.name]},
                          replay::controller_of(row)};
    }
  }
  std::vector<StoryEvent> events;
  if (entry.reports.empty()) return events;
  const Arrivals arrivals = arrivals_in(entry);
  for (const Outcome& outcome : to_outcomes(entry)) {
    if (outcome.type == OutcomeType::pick) continue;  // the key press says the same
    const Party& actor = outcome.actor;
    const auto arrival = arrivals.find({actor.player, actor.name});
    if (outcome.type == OutcomeType::join && arrival != arrivals.end()) {
      members_[actor.player] = {actor, arrival->second};
    }
    events.push_back(
        {outcome, controller_of(actor), controller_of(outcome.target), entry.view.status.map});
  }
  return events;
}

const Roster::Member* Roster::find(PlayerId player) const {
  const auto found = members_.find(player);
  return found == members_.end() ? nullptr : &found->second;
}

std::optional<Controller> Roster::controller_of(const Party& party) const {
  const Member* member = find(party.player);
  return member ? std::optional{member->controller} : std::nullopt;
}

}  // namespace fracas::replay
