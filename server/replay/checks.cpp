// `verify` and `diff`: whether two accounts of a match agree, and if not, where they part.
#include <nlohmann/json.hpp>

#include "server/replay/changed_pack.hpp"
#include "server/replay/commands.hpp"
#include "server/replay/comparison.hpp"
#include "server/replay/terminal.hpp"
#include "server/story/story.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/verify.hpp"

namespace fracas::replay {
namespace {

// One of the two accounts.
struct Account {
  std::string key;    // in JSON
  std::string words;  // such as "in the log"
  const Pack* pack;
};
using Accounts = std::array<Account, 2>;

// What a check found, in both of its forms.
class Findings {
 public:
  Json& operator[](const char* key) { return json_[key]; }

  template <typename... Values>
  void say(fmt::format_string<Values...> format, Values&&... values) {
    lines_.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  Check print(bool passed, const Arguments& arguments) {
    json_["ok"] = passed;
    if (arguments.json) {
      print_json(json_);
    } else {
      for (const std::string& line : lines_) print_line(line);
    }
    return passed ? Check::passed : Check::failed;
  }

 private:
  Json json_ = Json::object();
  std::vector<std::string> lines_;
};

std::string words_for(const Difference::Value& value, std::string_view field) {
  const auto* number = std::get_if<std::int64_t>(&value);
  if (!number) return fmt::format("\"{}\"", std::get<std::string>(value));
  if (!is_length(field)) return std::to_string(*number);
  return fmt::format("{} ({:.2f} px)", *number, static_cast<double>(*number) / units_per_pixel);
}

std::string subject_of(const Difference& difference) {
  if (difference.entity == EntityId::none) {
    return fmt::format("row {} of {}", difference.row, difference.table);
  }
  auto entity = fmt::format("entity {} ({})", number_of(difference.entity), difference.name);
  if (difference.table == "entities") return entity;
  return fmt::format("{} in {}", entity, difference.table);
}

void add_state(Findings& findings, const Difference& difference, const Accounts& sides) {
  findings.say("At tick {}, {} has {} = {} {}, and {} {}.", difference.tick.number,
               subject_of(difference), difference.field,
               words_for(difference.left, difference.field), sides[0].words,
               words_for(difference.right, difference.field), sides[1].words);
  const auto json_for = [](const auto& value) { return Json(value); };
  findings["divergence"]["state"] = {{"tick", difference.tick.number},
                                     {"table", difference.table},
                                     {"row", difference.row},
                                     {"entity", number_of(difference.entity)},
                                     {"name", difference.name},
                                     {"field", difference.field},
                                     {sides[0].key, std::visit(json_for, difference.left)},
                                     {sides[1].key, std::visit(json_for, difference.right)}};
}

// `tell(item, pack)` gives the sentence for an event or an outcome.
template <typename Pair, typename Tell>
void add_pair(Findings& findings, const char* what, Tick tick, const Pair& pair,
              const Accounts& sides, Tell tell) {
  findings.say("The first {} that differs is at tick {}:", what, tick.number);
  findings["divergence"][what]["tick"] = tick.number;
  for (std::size_t side = 0; const auto* item : {&pair.left, &pair.right}) {
    const auto& [key, words, pack] = sides[side++];
    const std::string sentence = *item ? tell(**item, *pack) : "Nothing more happened.";
    findings.say("  {}: {}", words, sentence);
    findings["divergence"][what][key] = *item ? Json(sentence) : Json();
  }
}

void add_divergence(Findings& findings, const Divergence& divergence, const std::string& map,
                    const Accounts& sides) {
  findings.say("The first tick that differs is {}.", divergence.tick.number);
  findings["divergence"]["tick"] = divergence.tick.number;
  if (divergence.state) {
    add_state(findings, *divergence.state, sides);
  } else {
    findings.say("No field that the log holds afterwards differs.");
  }
  if (divergence.outcome) {
    add_pair(findings, "outcome", divergence.outcome->tick, *divergence.outcome, sides,
             [&](const Outcome& outcome, const Pack& pack) {
               return sentence_of(outcome, pack, find_named<MapId>(pack.maps, map));
             });
  }
}

Result<Check> check_under(const MatchLog& log, const Arguments& arguments) {
  const auto pack = open_in_place_of(*log.pack(), arguments.pack);
  if (!pack) return fail(pack.error());
  const auto alternative = play_under(log, **pack);
  if (!alternative) return fail(alternative.error());

  Findings findings;
  const bool whole = alternative->reached == log.index().last_tick();
  if (alternative->divergence) {
    findings.say("With {} the match would have gone differently.", arguments.pack);
    add_divergence(findings, *alternative->divergence, log.header().map,
                   {{{"recorded", "in the log", log.pack().get()},
                     {"simulated", "with that pack", pack->get()}}});
    findings.say("The log can't tell how the players would have gone on from there.");
  } else if (whole) {
    findings.say("With {} the match would have gone the same.", arguments.pack);
  } else {
    findings.say(
        "With {} the match would have gone the same up to tick {}, where the log has a gap.",
        arguments.pack, alternative->reached.number);
  }
  findings["scores"] = Json::array();
  for (const auto& [name, score] : alternative->scores) {
    findings["scores"].push_back({{"name", name}, {"recorded", score}, {"simulated", score}});
  }
  findings["reached"] = alternative->reached.number;
  return findings.print(whole && !alternative->divergence, arguments);
}

Verification verify_with_progress(const MatchLog& log) {
  Progress progress{log.index().first_tick(), log.index().last_tick()};
  return verify(log, [&](Tick tick) { progress.reach(tick); });
}

std::string_view result_of(const Verification& verification) {
  if (verification.divergence) return "diverged";
  if (verification.damaged()) return "damaged";
  return verification.other_rules ? "other_rules" : "verified";
}

}  // namespace

Result<Check> check_log(const Arguments& arguments) {
  const auto log = MatchLog::open(arguments.log, logfile::Trust::nothing);
  if (!log) return fail(log.error());
  if (!arguments.pack.empty()) return check_under(*log, arguments);
  const Verification verification = verify_with_progress(*log);

  Findings findings;
  findings["result"] = result_of(verification);
  findings["ticks_agreed"] = verification.agreed.count();
  findings["complete"] = log->index().complete();
  findings["flaws"] = flaws_as_json(verification.flaws);
  for (const logfile::Flaw& flaw : verification.flaws) findings.say("{}", describe(flaw));
  if (!log->index().complete()) {
    findings.say("The log is cut short at tick {}, or still being written.",
                 log->index().last_tick().number);
  }
  if (const auto& rules = verification.other_rules) {
    findings["other_rules"] = {{"version", rules->version}, {"tick", rules->tick.number}};
    findings.say("Other rules: the log can't be checked from tick {}, because {}. It still plays.",
                 rules->tick.number, describe_other_rules(rules->version));
  }
  if (verification.divergence) {
    findings.say("The simulation diverges from the log.");
    add_divergence(findings, *verification.divergence, log->header().map,
                   {{{"recorded", "in the log", log->pack().get()},
                     {"simulated", "in the simulation", log->pack().get()}}});
  }
  findings.say("{}: {} ticks agree.", verification.passed() ? "Verified" : "Not verified",
               verification.agreed.count());
  return findings.print(verification.passed(), arguments);
}

Result<Check> compare_logs(const Arguments& arguments) {
  const auto left = MatchLog::open(arguments.log);
  if (!left) return fail(left.error());
  const auto right = MatchLog::open(arguments.other_log);
  if (!right) return fail(right.error());
  const LogComparison comparison = compare(*left, *right);

  const Accounts sides{{{"first", "in the first log", left->pack().get()},
                        {"second", "in the second log", right->pack().get()}}};
  Findings findings;
  findings["packs_differ"] = comparison.packs_differ;
  if (comparison.packs_differ) findings.say("The logs have different packs.");
  if (comparison.divergence)
    add_divergence(findings, *comparison.divergence, left->header().map, sides);
  if (comparison.event) {
    add_pair(findings, "event", comparison.divergence->tick, *comparison.event, sides,
             [](const Event& event, const Pack& pack) {
               return sentence_of(event, fmt::format("Player {}", number_of(event.player)), pack);
             });
  }
  if (const auto& lone = comparison.lone_tick) {
    const Account& side = sides[lone->on_left ? 0 : 1];
    findings["lone_tick"] = {{"tick", lone->tick.number}, {"log", side.key}};
    findings.say("Tick {} is only {}.", lone->tick.number, side.words);
  }
  if (!comparison.divergence) {
    findings.say("{}", comparison.same() ? "The logs hold the same match."
                                         : "The ticks that both have are the same.");
  }
  return findings.print(comparison.same(), arguments);
}

}  // namespace fracas::replay
