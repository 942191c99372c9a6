// `events`: the story of a match, a line at a time.
#include <algorithm>
#include <array>
#include <map>

#include <nlohmann/json.hpp>

#include "server/replay/commands.hpp"
#include "server/replay/story.hpp"
#include "server/replay/terminal.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/record/match_log.hpp"
#include "shared/record/translate.hpp"

namespace fracas::replay {
namespace {

std::vector<std::string> story_types() {
  std::vector<std::string> types;
  for (std::uint32_t type = 0; type < outcome_type_count; ++type) {
    const OutcomeInfo info = info_of(OutcomeType{type});
    if (info.in_story) types.emplace_back(info.name);
  }
  types.emplace_back("chat");
  return types;
}

constexpr std::array input_types{"move", "attack", "pick"};

std::string_view input_type_of(const Event& event) {
  if (std::holds_alternative<Move>(event.action)) return "move";
  if (std::holds_alternative<Attack>(event.action)) return "attack";
  return std::holds_alternative<Pick>(event.action) ? "pick" : "";
}

void add_party(Json& line, const std::string& role, const Party& party, const Pack& pack) {
  if (party.entity == EntityId::none) return;
  line[role] = name_of(party, pack);
  line[role + "_id"] = number_of(party.entity);
}

Json json_of(const Outcome& outcome, const Pack& pack) {
  Json line{{"tick", outcome.tick.number}, {"type", info_of(outcome.type).name}};
  add_party(line, "actor", outcome.actor, pack);
  add_party(line, "target", outcome.target, pack);
  if (outcome.skill != SkillId::none) line["skill"] = name_of(outcome.skill, pack);
  if (outcome.hazard != Hazard::none) line["hazard"] = name_of(outcome.hazard);
  if (outcome.team != Team::none) line["team"] = number_of(outcome.team);
  if (outcome.type == OutcomeType::hit) line["damage"] = outcome.amount;
  if (outcome.type == OutcomeType::drop || outcome.type == OutcomeType::collect) {
    line["item"] = name_of(outcome.target, pack);
  }
  if (outcome.type == OutcomeType::end) {
    line["verdict"] = name_of(outcome.verdict);
    if (const auto winner = winner_of(outcome, pack); !winner.empty()) line["winner"] = winner;
  }
  return line;
}

Json json_of(const Event& event, Tick tick, const Party& actor, const Pack& pack) {
  Json line{{"tick", tick.number}, {"type", input_type_of(event)}};
  add_party(line, "actor", actor, pack);
  if (const auto* move = std::get_if<Move>(&event.action)) {
    line["move"] = {move->direction.x, move->direction.y};
    line["jump"] = move->jump;
  } else if (const auto* attack = std::get_if<Attack>(&event.action)) {
    line["skill"] = name_of(attack->skill, pack);
    if (attack->aim) line["aim"] = attack->aim->tenths / 10.0;
    line["rewind"] = attack->rewind.count();
  }
  return line;
}

class Narrator {
 public:
  Narrator(const Arguments& arguments, const Pack& pack)
      : arguments_(arguments), pack_(pack), types_(arguments.types) {
    if (!types_.empty()) return;
    types_ = story_types();
    if (arguments.inputs) types_.insert(types_.end(), input_types.begin(), input_types.end());
  }

  void take(const logfile::Entry& entry) {
    const Outcomes outcomes = to_outcomes(entry);
    update_players(entry, outcomes);
    if (entry.tick < arguments_.from) return;
    for (const logfile::ChatRow& line : entry.chat) {
      tell_chat(entry.tick, entry.texts[line.name], entry.texts[line.text]);
    }
    to_events(entry, events_);
    for (const Event& event : events_) tell(event, entry.tick);
    for (const Outcome& outcome : outcomes) tell(outcome);
  }

 private:
  // An event gives only its player's number.
  void update_players(const logfile::Entry& entry, const Outcomes& outcomes) {
    if (entry.keyframe) {
      players_.clear();
      for (const logfile::PlayerRow& score : entry.view.scores) {
        players_[score.id] = {score.character, pack_.player_kind, score.id,
                              entry.texts[score.name]};
      }
    }
    for (const Outcome& outcome : outcomes) {
      if (outcome.type == OutcomeType::join) players_[outcome.actor.player] = outcome.actor;
    }
  }

  bool wants(std::string_view type) const {
    return std::ranges::find(types_, type) != types_.end();
  }
  bool follows(std::string_view name) const {
    return arguments_.player.empty() || name == arguments_.player;
  }

  static void say(Tick tick, std::string_view sentence) {
    print_line(fmt::format("{:>7} {:>6}  {}", tick.number, clock_text(tick - Tick{}), sentence));
  }

  void tell(const Outcome& outcome) const {
    if (!wants(info_of(outcome.type).name) ||
        !(follows(name_of(outcome.actor, pack_)) || follows(name_of(outcome.target, pack_)))) {
      return;
    }
    if (arguments_.json) {
      print_json(json_of(outcome, pack_));
    } else {
      say(outcome.tick, sentence_of(outcome, pack_));
    }
  }

  void tell(const Event& event, Tick tick) const {
    const auto actor = players_.find(event.player);
    if (!wants(input_type_of(event)) || actor == players_.end()) return;
    const std::string name = name_of(actor->second, pack_);
    if (!follows(name)) return;
    if (arguments_.json) {
      print_json(json_of(event, tick, actor->second, pack_));
    } else {
      say(tick, sentence_of(event, name, pack_));
    }
  }

  void tell_chat(Tick tick, const std::string& name, const std::string& text) const {
    if (!wants("chat") || !follows(name)) return;
    if (arguments_.json) {
      Json line{{"tick", tick.number}, {"type", "chat"}, {"text", text}};
      if (!name.empty()) line["actor"] = name;
      print_json(line);
    } else {
      say(tick, fmt::format("{} said: {}", name.empty() ? "The server" : name, text));
    }
  }

  const Arguments& arguments_;
  const Pack& pack_;
  std::vector<std::string> types_;
  std::map<PlayerId, Party> players_;
  std::vector<Event> events_;
};

}  // namespace

std::vector<std::string> event_types() {
  std::vector<std::string> types = story_types();
  types.insert(types.end(), input_types.begin(), input_types.end());
  return types;
}

Result<Check> show_events(const Arguments& arguments) {
  const auto log = MatchLog::open(arguments.log);
  if (!log) return fail(log.error());
  Narrator narrator{arguments, *log->pack()};
  bool noticed = false;
  // The step of a keyframe's tick is in the chapter before it.
  auto cursor = log->cursor(log->index().chapter_at(arguments.from - Ticks{1}));
  while (output_is_wanted() && cursor.advance() && cursor.entry().tick <= arguments.to) {
    const std::uint32_t rules = cursor.entry().rules_version;
    if (rules != rules_version && !std::exchange(noticed, true)) warn(other_rules_notice(rules));
    narrator.take(cursor.entry());
  }
  if (output_is_wanted()) warn_of(log->flaws(cursor));
  return Check::passed;
}

}  // namespace fracas::replay
