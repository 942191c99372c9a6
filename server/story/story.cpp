#include "server/story/story.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/base/overloaded.hpp"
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

std::string sentence_of(const Outcome& outcome, const Pack& pack) {
  using fmt::arg;
  const std::string skill = name_of(outcome.skill, pack);
  return fmt::format(
      fmt::runtime(info_of(outcome.type).sentence), arg("actor", name_of(outcome.actor, pack)),
      arg("target", name_of(outcome.target, pack)), arg("cause", cause_of(outcome, pack)),
      arg("skill", skill), arg("with_skill", skill.empty() ? "" : " with " + skill),
      arg("amount", outcome.amount), arg("at", place_of(outcome.at)),
      arg("verdict", verdict_of(outcome, pack)),
      arg("zone", fmt::format("zone {}", number_of(outcome.zone))),
      arg("banner", outcome.banner == BannerId::none ? "" : pack[outcome.banner].name),
      arg("time", fmt::format("{:.2f} s", 1.0 * outcome.amount / ticks_per_second)));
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
      [](const Decision& decision) {
        return fmt::format("The script decides {}{}{} ({}).",
                           decide::verb_names.at(decision.verb.index()),
                           decision.variable.empty() ? "" : " ", decision.variable,
                           fmt::join(arguments_of(decision.verb), ", "));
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
