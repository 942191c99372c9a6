#include "server/scenario/inputs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "server/scenario/words.hpp"
#include "server/story/decisions.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/sim/ending.hpp"

namespace fracas {
namespace {

constexpr std::uint32_t last_id = std::numeric_limits<std::uint32_t>::max();
constexpr auto last_team = static_cast<std::int32_t>(max_teams);

constexpr std::array player_actions{"move", "jump", "hook",  "attack",    "pick",
                                    "look", "join", "leave", "take_over", "team"};
constexpr std::array match_actions{"remove", "end", "decide"};

// In the order of `MatchEnding`.
constexpr std::array ending_words{name_of(MatchEnding::decided), name_of(MatchEnding::aborted),
                                  name_of(MatchEnding::abandoned)};

bool has_any(const TomlReader& keys, const auto& names) {
  return std::ranges::any_of(names, [&](const char* name) { return keys.has(name); });
}

void check_input_keys(const TomlReader& keys) {
  static const std::vector<std::string> known{"tick",   "player",     "move",   "jump", "hook",
                                              "attack", "aim",        "rewind", "pick", "look",
                                              "join",   "take_over",  "bot",    "team", "forced",
                                              "leave",  "may_return", "remove", "end",  "decide"};
  keys.allow_only(known);
  for (const auto& [detail, action] : {std::pair{"aim", "attack"},
                                       {"rewind", "attack"},
                                       {"forced", "team"},
                                       {"may_return", "leave"}}) {
    if (keys.has(detail) && !keys.has(action)) {
      keys.report(detail, fmt::format("{} goes with {}", detail, action));
    }
  }
  if (keys.has("bot") && !keys.has("join") && !keys.has("take_over")) {
    keys.report("bot", "bot goes with join or take_over");
  }
  if (has_any(keys, player_actions) || !has_any(keys, match_actions)) keys.require({"player"});
  if (!has_any(keys, player_actions) && !has_any(keys, match_actions)) {
    keys.report({}, "an input needs move, jump, attack or pick, or another action");
  }
}

std::optional<Angle> read_angle(const TomlReader& keys, std::string_view key) {
  const auto angle = keys.number<double>(key, -360, 360);
  if (!angle) return std::nullopt;
  return wrapped({static_cast<std::int32_t>(std::lround(*angle * 10))});
}

std::string angle_text(Angle angle) { return toml_of(wrapped(angle).tenths / 10.0); }

std::string flag_text(std::string_view key, bool set) {
  return set ? fmt::format(", {} = true", key) : "";
}

std::string attack_text(const Attack& attack, const Pack& pack) {
  if (index_of(attack.skill) >= pack.skills.size()) return "";
  const std::int32_t rewind = std::min(attack.rewind, longest_rewind).count();
  return fmt::format("attack = {}{}{}", toml_of(pack[attack.skill].name),
                     attack.aim ? ", aim = " + angle_text(*attack.aim) : "",
                     rewind > 0 ? fmt::format(", rewind = {}", rewind) : "");
}

std::optional<std::int32_t> read_argument(const TomlReader& keys, std::string_view key,
                                          const Pack& pack) {
  using Limits = std::numeric_limits<std::int32_t>;
  if (key == "kind") return look_up<std::int32_t>(keys, key, key, pack.kinds);
  if (key == "skill") return look_up<std::int32_t>(keys, key, key, pack.skills);
  if (key == "banner") return look_up<std::int32_t>(keys, key, key, pack.banners);
  if (key != "x" && key != "y") return keys.number(key, Limits::min(), Limits::max());
  const std::optional<Fixed> length = keys.read(key, length_in);
  return length ? std::optional{std::bit_cast<std::int32_t>(*length)} : std::nullopt;
}

Decision read_decision(const TomlReader& keys, std::size_t verb, const Pack& pack) {
  const replay::ArgumentNames& names = replay::argument_names(verb);
  decide::Arguments arguments = replay::default_arguments(verb);
  std::vector<std::string> known;
  for (std::size_t place = 0; place < names.size() && !names[place].empty(); ++place) {
    known.emplace_back(names[place]);
    arguments[place] = read_argument(keys, names[place], pack).value_or(arguments[place]);
  }
  Decision decision{decide::verb_from(verb, arguments).value()};
  if (std::holds_alternative<decide::SetVariable>(decision.verb)) {
    known.emplace_back("name");
    keys.require({"name"});
    decision.variable = keys.text("name").value_or("");
  }
  keys.allow_only(known);
  return decision;
}

void read_decisions(const TomlReader& verbs, const Pack& pack, std::vector<Event>& events) {
  static const std::vector<std::string> known{decide::verb_names.begin(), decide::verb_names.end()};
  verbs.allow_only(known);
  for (std::size_t verb = 0; verb < known.size(); ++verb) {
    if (const auto keys = verbs.table(known[verb]))
      events.push_back({.action = read_decision(*keys, verb, pack)});
  }
}

std::string decision_text(const Decision& decision, const Pack& pack) {
  const std::optional<replay::Fields> fields = replay::fields_of(decision, pack);
  if (!fields) return "";
  return fmt::format("decide.{} = {{ {} }}", decide::verb_names.at(decision.verb.index()),
                     toml_of(*fields));
}

bool is_numbered(Team team) { return team > Team::none && number_of(team) <= last_team; }

}  // namespace

bool InputCodec::add_player(PlayerId player, const std::string& name, Move held) {
  KnownPlayer& added = players_.try_emplace(player, KnownPlayer{.held = held}).first->second;
  const bool is_free = name.empty() || named_.try_emplace(name, player).first->second == player;
  added.name = is_free ? name : "";
  return is_free;
}

void InputCodec::add_players_of(const World& world) {
  for (const Player& player : world.players) {
    const Entity& character = character_of(world, player);
    add_player(player.id, std::string{name_of(world, character.id)},
               {character.held, character.jump_held, character.hook_held != 0});
  }
}

void InputCodec::read(const TomlReader& keys, std::vector<Event>& events) {
  check_input_keys(keys);
  if (const auto verbs = keys.table("decide")) read_decisions(*verbs, *pack_, events);
  const PlayerId player = read_player(keys);
  read_arrival(keys, player, events);
  read_play(keys, player, events);
  if (keys.flag("leave") == true)
    events.push_back({player, Leave{keys.flag("may_return") == true}});
  if (const auto entity = keys.number<std::uint32_t>("remove", 1, last_id)) {
    events.push_back({.action = Remove{EntityId{*entity}}});
  }
  if (const auto word = keys.read("end", choice_in, std::span{ending_words})) {
    const auto ending = static_cast<MatchEnding>(*word);
    events.push_back(ending == MatchEnding::decided
                         ? Event{.action = EndMatch{}}
                         : Event{.action = Abort{ending == MatchEnding::abandoned}});
  }
}

PlayerId InputCodec::read_player(const TomlReader& keys) const {
  const auto name_or_number = [](const toml::node& node) -> Result<const toml::node*> {
    if (node.is_string() || number_in<std::uint32_t>(node, 1, last_id)) return &node;
    return must_be("a name in quotes, or a player's number", node);
  };
  const auto node = keys.read("player", name_or_number);
  if (!node) return PlayerId::none;
  if (!(*node)->is_string()) return PlayerId{(*node)->value_or(0U)};
  const std::string& name = (*node)->as_string()->get();
  if (const auto found = named_.find(name); found != named_.end()) return found->second;
  if (keys.has_reported_enough()) return PlayerId::none;  // the nearest name is costly to find
  std::vector<std::string> known;
  known.reserve(named_.size());
  for (const auto& [other, id] : named_) known.push_back(other);
  keys.report("player", unknown_word("player", name, known));
  return PlayerId::none;
}

void InputCodec::read_arrival(const TomlReader& keys, PlayerId player, std::vector<Event>& events) {
  const Controller controller = keys.flag("bot") == true ? Controller::bot : Controller::person;
  const Team team{keys.number<std::int32_t>("team", 1, last_team).value_or(0)};
  if (keys.has("join")) {
    const std::string name = read_name(keys, "join");
    add_player(player, name);
    events.push_back({player, Join{name, controller, team}});
  } else if (team != Team::none) {
    events.push_back({player, ChangeTeam{team, keys.flag("forced") == true}});
  }
  if (keys.has("take_over")) {
    const std::string name = read_name(keys, "take_over");
    add_player(player, name);
    events.push_back({player, TakeOver{name, controller}});
  }
}

void InputCodec::read_play(const TomlReader& keys, PlayerId player, std::vector<Event>& events) {
  // `move`, `jump` and `hook` each change a part of what is held, and leave the rest.
  Move& held = players_[player].held;
  const auto direction = keys.read("move", pair_in<std::int32_t>, -1, 1);
  const auto jump = keys.flag("jump");
  if (direction) held.direction = {(*direction)[0], (*direction)[1]};
  if (jump) held.jump = *jump;
  const auto hook = keys.flag("hook");
  if (hook) held.hook = *hook;
  if (direction || jump || hook) events.push_back({player, held});

  if (const auto aim = read_angle(keys, "look")) events.push_back({player, Look{*aim}});
  const auto skill = look_up<SkillId>(keys, "attack", "skill", pack_->skills);
  const auto aim = read_angle(keys, "aim");
  const Ticks rewind{keys.number<std::int32_t>("rewind", 0, longest_rewind.count()).value_or(0)};
  if (skill) events.push_back({player, Attack{*skill, aim, rewind}});
  if (keys.flag("pick") == true) events.push_back({player, Pick{}});
}

std::string InputCodec::write(const Event& event, Tick tick) {
  const bool is_of_the_match = std::holds_alternative<Remove>(event.action) ||
                               std::holds_alternative<EndMatch>(event.action) ||
                               std::holds_alternative<Abort>(event.action) ||
                               std::holds_alternative<Decision>(event.action);
  std::string player;
  if (!is_of_the_match) {
    if (event.player == PlayerId::none) return "";
    const std::string& name = players_[event.player].name;
    player = fmt::format(" player = {},",
                         name.empty() ? std::to_string(number_of(event.player)) : toml_of(name));
  }
  const std::string action = write_action(event);
  return action.empty() ? "" : fmt::format("tick = {},{} {}", tick.number, player, action);
}

std::string InputCodec::write_action(const Event& event) {
  const auto arrival = [&](std::string_view key, const auto& newcomer) {
    add_player(event.player, newcomer.name);
    return fmt::format("{} = {}{}", key, toml_of(newcomer.name),
                       flag_text("bot", newcomer.controller == Controller::bot));
  };
  const auto ending = [](MatchEnding how) { return fmt::format(R"(end = "{}")", name_of(how)); };
  const Overloaded write{
      [&](const Move& given) {
        const Move move{
            {std::clamp(given.direction.x, -1, 1), std::clamp(given.direction.y, -1, 1)},
            given.jump,
            given.hook};
        const Move before = std::exchange(players_[event.player].held, move);
        std::string keys = fmt::format("move = [{}, {}]", move.direction.x, move.direction.y);
        if (move.jump != before.jump)
          keys = fmt::format("{}jump = {}", move.direction == before.direction ? "" : keys + ", ",
                             move.jump);
        return move.hook == before.hook ? keys : fmt::format("{}, hook = {}", keys, move.hook);
      },
      [](const Look& look) { return "look = " + angle_text(look.aim); },
      [&](const Attack& attack) { return attack_text(attack, *pack_); },
      [](const Pick&) { return std::string{"pick = true"}; },
      [&](const Join& join) {
        return arrival("join", join) +
               (is_numbered(join.team) ? fmt::format(", team = {}", number_of(join.team)) : "");
      },
      [](const Leave& leave) { return "leave = true" + flag_text("may_return", leave.may_return); },
      [&](const TakeOver& heir) { return arrival("take_over", heir); },
      [](const ChangeTeam& change) {
        if (!is_numbered(change.team)) return std::string{};
        return fmt::format("team = {}{}", number_of(change.team),
                           flag_text("forced", change.forced));
      },
      [](const Remove& remove) {
        if (remove.entity == EntityId::none) return std::string{};
        return fmt::format("remove = {}", number_of(remove.entity));
      },
      [&](const Decision& decision) { return decision_text(decision, *pack_); },
      [&](const EndMatch&) { return ending(MatchEnding::decided); },
      [&](const Abort& abort) { return ending(ending_by(abort)); }};
  return std::visit(write, event.action);
}

}  // namespace fracas
