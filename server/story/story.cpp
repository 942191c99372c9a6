#include "server/story/story.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "proto/pack.pb.h"
#include "server/story/decisions.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/base/stopwatch.hpp"
#include "shared/record/rerun.hpp"
#include "shared/sim/ending.hpp"

namespace fracas::replay {
namespace {

std::string place_of(Vec at) {
  return fmt::format("({:.2f}, {:.2f})", to_pixels(at.x), to_pixels(at.y));
}

std::string verdict_of(const Outcome& outcome, const Pack& pack) {
  if (outcome.verdict == Verdict::drawn) return "ended in a draw";
  if (outcome.verdict == Verdict::lost) return "was lost";
  const std::string winner = winner_of(outcome, pack);
  return fmt::format("was won by {}", winner.empty() ? "everyone" : winner);
}

std::string cause_of(const Outcome& outcome, const Pack& pack) {
  if (std::string actor = name_of(outcome.actor, pack); !actor.empty()) return actor;
  if (outcome.hazard == Hazard::none) return "Something";
  return fmt::format("The {}", name_of(outcome.hazard));
}

std::string title_of(Team team, const Pack& pack) {
  const auto& titles = pack.message->rules().team_names();
  if (team > Team::none && number_of(team) <= titles.size()) return titles[number_of(team) - 1];
  return fmt::format("team {}", number_of(team));
}

// Such as `the base "north" of team 1`.
std::string zone_words(ZoneId id, const Pack& pack, std::optional<MapId> map) {
  const Zone* zone = map ? pack[*map].zone(id) : nullptr;
  if (!zone) return fmt::format("zone {}", number_of(id));
  return fmt::format("the {}{}{}", pack[zone->zone_class].name,
                     zone->name.empty() ? "" : fmt::format(R"( "{}")", zone->name),
                     zone->team == Team::none ? "" : " of " + title_of(zone->team, pack));
}

std::string decision_words(const Decision& decision, const Pack& pack) {
  const Overloaded write{[](const Pair&) { return std::string{}; },
                         [](const auto& value) { return fmt::to_string(value); }};
  std::vector<std::string> details;
  for (const auto& [name, value] : fields_of(decision, pack).value_or(Fields{}))
    details.push_back(fmt::format("{} = {}", name, std::visit(write, value)));
  return fmt::format("{}({})", decide::verb_names.at(decision.verb.index()),
                     fmt::join(details, ", "));
}

}  // namespace

std::string name_of(const Party& party, const Pack& pack) {
  return party.name.empty() && party.kind != KindId::none ? pack[party.kind].name : party.name;
}

std::string name_of(SkillId skill, const Pack& pack) {
  if (skill == SkillId::none) return "";
  if (index_of(skill) < pack.skills.size()) return pack[skill].name;
  return fmt::format("skill {}", number_of(skill));
}

std::string winner_of(const Outcome& outcome, const Pack& pack) {
  if (outcome.team != Team::none) return fmt::format("team {}", number_of(outcome.team));
  return name_of(outcome.actor, pack);
}

std::string banner_of(const Outcome& outcome, const Pack& pack) {
  if (index_of(outcome.banner) >= pack.banners.size()) return "";
  const std::array<std::pair<std::string_view, std::string>, 4> blanks{
      {{"{player}", name_of(outcome.actor, pack)},
       {"{team}", outcome.team == Team::none ? "" : title_of(outcome.team, pack)},
       {"{amount}", std::to_string(outcome.amount)},
       {"{time}", stopwatch_text(outcome.amount)}}};
  std::string text;
  for (std::string_view rest = pack.message->banners(number_of(outcome.banner)).text();
       !rest.empty();) {
    const auto* blank = std::ranges::find_if(
        blanks, [&](const auto& each) { return rest.starts_with(each.first); });
    text += blank == blanks.end() ? rest.substr(0, 1) : blank->second;
    rest.remove_prefix(blank == blanks.end() ? 1 : blank->first.size());
  }
  return text;
}

std::string sentence_of(const Outcome& outcome, const Pack& pack, std::optional<MapId> map) {
  using fmt::arg;
  const std::string skill = name_of(outcome.skill, pack);
  return fmt::format(
      fmt::runtime(info_of(outcome.type).sentence), arg("actor", name_of(outcome.actor, pack)),
      arg("target", name_of(outcome.target, pack)), arg("cause", cause_of(outcome, pack)),
      arg("skill", skill), arg("with_skill", skill.empty() ? "" : " with " + skill),
      arg("amount", outcome.amount), arg("at", place_of(outcome.at)),
      arg("verdict", verdict_of(outcome, pack)), arg("zone", zone_words(outcome.zone, pack, map)),
      arg("banner", banner_of(outcome, pack)), arg("time", stopwatch_text(outcome.amount)));
}

std::string sentence_of(const Event& event, std::string_view actor, const Pack& pack) {
  const auto toward = [](Angle aim) { return fmt::format("{:g} degrees", aim.tenths / 10.0); };
  const Overloaded tell{
      [&](const Move& move) {
        return fmt::format("{} moves ({}, {}){}{}.", actor, move.direction.x, move.direction.y,
                           move.jump ? " and holds jump" : "",
                           move.hook ? " and holds the hook" : "");
      },
      [&](const Look& look) { return fmt::format("{} looks toward {}.", actor, toward(look.aim)); },
      [&](const Attack& attack) {
        return fmt::format("{} attacks with {}{}{}.", actor, name_of(attack.skill, pack),
                           attack.aim ? " toward " + toward(*attack.aim) : "",
                           attack.rewind == Ticks{}
                               ? ""
                               : fmt::format(", as seen {} ticks ago", attack.rewind.count()));
      },
      [&](const Pick&) { return fmt::format("{} picks.", actor); },
      [&](const Join& join) { return fmt::format("{} joins as {}.", actor, join.name); },
      [&](const Leave&) { return fmt::format("{} leaves.", actor); },
      [&](const TakeOver& heir) { return fmt::format("{} takes over {}.", heir.name, actor); },
      [&](const ChangeTeam& change) {
        return fmt::format("{} changes to team {}.", actor, number_of(change.team));
      },
      [](const Remove& remove) {
        return fmt::format("Entity {} is removed.", number_of(remove.entity));
      },
      [](const EndMatch&) { return std::string{"The match is ended."}; },
      [&](const Decision& decision) {
        return fmt::format("The script decides {}.", decision_words(decision, pack));
      },
      [](const Abort& abort) {
        return fmt::format("The match is {}.", name_of(ending_by(abort)));
      }};
  return std::visit(tell, event.action);
}

std::string other_rules_notice(std::uint32_t version) {
  return fmt::format("This comes from the log's view and outcome tracks, because {}.",
                     describe_other_rules(version));
}

}  // namespace fracas::replay
