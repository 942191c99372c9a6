#include "server/replay/tables.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "shared/base/clock_text.hpp"
#include "shared/base/text.hpp"

namespace fracas::replay {
namespace {

std::optional<double> accuracy_of(const AttackFigures& attacks) {
  return value_of({attacks.uses_that_hit, attacks.uses});
}

std::optional<double> mean_of(const Lives& lives) { return value_of({lives.ticks, lives.count}); }

std::optional<double> mean_ticks_of(const MapFigures& map) {
  return value_of({map.ticks, map.matches});
}

// How a figure is shown to people.
struct Unit {
  double scale = 1;
  int decimals = 1;
  std::string_view sign;

  std::string operator()(std::optional<double> value) const {
    return value ? fmt::format("{:.{}f}{}", *value * scale, decimals, sign) : "-";
  }
  std::string with_sign(double value) const {
    return fmt::format("{:+.{}f}{}", value * scale, decimals, sign);
  }
};
constexpr Unit in_percent{100, 1, "%"};
constexpr Unit in_seconds{1.0 / ticks_per_second, 1, " s"};
constexpr Unit in_hundredths{1, 2};

std::string length_text(const MapFigures& map) {
  return clock_text(Ticks{std::lround(mean_ticks_of(map).value_or(0))});
}

TableRow joined(std::initializer_list<TableRow> parts) {
  TableRow row;
  for (const TableRow& part : parts) row.insert(row.end(), part.begin(), part.end());
  return row;
}

TableRow counts(std::initializer_list<std::int64_t> numbers) {
  TableRow row;
  for (const std::int64_t number : numbers) row.push_back(std::to_string(number));
  return row;
}

TableRow attack_headings() { return {"Uses", "Accuracy", "Damage", "Defeats"}; }

TableRow cells_of(const AttackFigures& attacks) {
  return {std::to_string(attacks.uses), in_percent(accuracy_of(attacks)),
          std::to_string(attacks.damage), std::to_string(attacks.defeats)};
}

Table skill_table(const Statistics& statistics) {
  Table table{"Skills", {joined({{"Pack", "Skill"}, attack_headings(), {"Damage a use"}})}, 2};
  for (const auto& [skill, attacks] : statistics.skills) {
    table.rows.push_back(joined({{skill.pack, skill.name},
                                 cells_of(attacks),
                                 {in_hundredths(value_of({attacks.damage, attacks.uses}))}}));
  }
  return table;
}

// Those with the most wins first, and then those with the most defeats.
auto ranked(const Statistics& statistics) {
  std::vector<std::pair<PlayerName, PlayerFigures>> players{statistics.players.begin(),
                                                            statistics.players.end()};
  std::ranges::stable_sort(players, std::greater{}, [](const auto& player) {
    return std::pair{player.second.wins, player.second.attacks.defeats};
  });
  return players;
}

Table player_table(const Statistics& statistics) {
  Table table{"Players",
              {joined({{"Player", "", "Matches", "Wins"},
                       attack_headings(),
                       {"Damage taken", "Falls", "Items", "Mean life"}})},
              2};
  for (const auto& [who, player] : ranked(statistics)) {
    table.rows.push_back(joined({{who.name, who.controller == Controller::bot ? "bot" : ""},
                                 counts({player.matches, player.wins}),
                                 cells_of(player.attacks),
                                 counts({player.damage_taken, player.falls, player.items}),
                                 {in_seconds(mean_of(player.lives))}}));
  }
  return table;
}

Table map_table(const Statistics& statistics) {
  Table table{"Maps",
              {joined({{"Pack", "Map", "Matches", "Decided", "Mean length"},
                       attack_headings(),
                       {"Mean life"}})},
              2};
  for (const auto& [place, map] : statistics.maps) {
    table.rows.push_back(joined({{place.pack, place.name},
                                 counts({map.matches, map.decided}),
                                 {length_text(map)},
                                 cells_of(map.attacks),
                                 {in_seconds(mean_of(map.lives))}}));
  }
  return table;
}

// Every map has a cell for each team and level that any has.
Table win_table(const Statistics& statistics) {
  const MapFigures total = statistics.total();
  Table table{"Wins", {{"Pack", "Map", "Matches", "Before the time limit"}}, 2};
  for (const auto& [team, wins] : total.wins_by_team) {
    table.rows.front().push_back(fmt::format("Team {}", number_of(team)));
  }
  for (const auto& [level, wins] : total.wins_by_level) {
    table.rows.front().push_back(fmt::format("By {} bots", bot_level_names[index_of(level)]));
  }
  const auto add_cells = [&](const auto& all, const auto& own) {
    for (const auto& [side, wins] : all) {
      table.rows.back().push_back(own.contains(side) ? std::to_string(own.at(side)) : "-");
    }
  };
  for (const auto& [place, map] : statistics.maps) {
    if (map.decided == 0) continue;
    table.rows.push_back(
        joined({{place.pack, place.name}, counts({map.matches, map.decided_early})}));
    add_cells(total.wins_by_team, map.wins_by_team);
    add_cells(total.wins_by_level, map.wins_by_level);
  }
  return table;
}

void print_table(Table table) {
  for (TableRow& row : table.rows) std::ranges::transform(row, row.begin(), printable);
  const std::string text = aligned(table.rows, table.first_figure);
  print_line("");
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    print_line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

Json number_or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json with_attacks(Json row, const AttackFigures& attacks) {
  row.update({{"uses", attacks.uses},
              {"uses_that_hit", attacks.uses_that_hit},
              {"accuracy", number_or_null(accuracy_of(attacks))},
              {"damage", attacks.damage},
              {"defeats", attacks.defeats}});
  return row;
}

Json with_lives(Json row, const Lives& lives) {
  row.update({{"lives", lives.count}, {"mean_life_ticks", number_or_null(mean_of(lives))}});
  return row;
}

Json with_matches(Json row, const MapFigures& map) {
  row.update({{"matches", map.matches},
              {"decided", map.decided},
              {"decided_early", map.decided_early},
              {"mean_ticks", number_or_null(mean_ticks_of(map))}});
  for (const auto& [team, wins] : map.wins_by_team) row["wins_by_team"].push_back(wins);
  for (const auto& [level, wins] : map.wins_by_level) {
    row["wins_by_level"][std::string{bot_level_names[index_of(level)]}] = wins;
  }
  return row;
}

std::pair<std::string, Unit> label_and_unit_of(std::string_view figure) {
  if (figure == "mean_ticks") return {"length of a match", in_seconds};
  if (figure == "mean_life_ticks") return {"length of a life", in_seconds};
  std::string label{figure};
  std::ranges::replace(label, '_', ' ');
  if (figure == "accuracy") return {label, in_percent};
  return {label, figure == "damage_per_use" ? in_hundredths : Unit{}};
}

}  // namespace

std::string summary_of(const Statistics& statistics) {
  const MapFigures total = statistics.total();
  if (total.matches == 0) return "No match.";
  if (total.matches == 1) {
    return fmt::format("1 match, {}, {} long.", total.decided == 1 ? "decided" : "not decided",
                       length_text(total));
  }
  return fmt::format("{} matches, {} of them decided, {} long on average.", total.matches,
                     total.decided, length_text(total));
}

std::vector<Table> tables_of(const Statistics& statistics) {
  std::vector tables{skill_table(statistics), player_table(statistics), map_table(statistics),
                     win_table(statistics)};
  std::erase_if(tables, [](const Table& table) { return table.rows.size() == 1; });
  return tables;
}

Json json_of(const Statistics& statistics) {
  Json json = with_matches(Json::object(), statistics.total());
  for (const char* list : {"skills", "players", "maps"}) json[list] = Json::array();
  for (const auto& [skill, attacks] : statistics.skills) {
    json["skills"].push_back(with_attacks({{"name", skill.name}, {"pack", skill.pack}}, attacks));
  }
  for (const auto& [who, player] : ranked(statistics)) {
    const Json row{{"name", who.name},          {"bot", who.controller == Controller::bot},
                   {"matches", player.matches}, {"wins", player.wins},
                   {"falls", player.falls},     {"damage_taken", player.damage_taken},
                   {"items", player.items}};
    json["players"].push_back(with_lives(with_attacks(row, player.attacks), player.lives));
  }
  for (const auto& [place, map] : statistics.maps) {
    const Json row = with_matches({{"name", place.name}, {"pack", place.pack}}, map);
    json["maps"].push_back(with_lives(with_attacks(row, map.attacks), map.lives));
  }
  json["notes"] = statistics.notes;
  return json;
}

void print_statistics(const Statistics& statistics, const std::vector<std::string>& damaged,
                      const Arguments& arguments) {
  if (arguments.json) {
    Json json = json_of(statistics);
    json["damaged"] = damaged;
    print_json(json);
    return;
  }
  print_line(summary_of(statistics));
  for (Table& table : tables_of(statistics)) print_table(std::move(table));
}

Json json_of(std::span<const Change> changes) {
  Json list = Json::array();
  for (const Change& change : changes) {
    const auto& interval = change.interval;
    list.push_back({{"skill", change.skill.empty() ? Json() : Json(change.skill)},
                    {"figure", change.figure},
                    {"before", number_or_null(change.before)},
                    {"after", number_or_null(change.after)},
                    {"interval", interval ? Json{interval->low, interval->high} : Json()},
                    {"significant", change.is_significant}});
  }
  return list;
}

void print_changes(std::span<const Change> changes) {
  Table table{.rows = {{"Skill", "Figure", "Before", "After", "Change", "From", "To", ""}},
              .first_figure = 2};
  for (const auto& [skill, figure, before, after, interval, is_significant] : changes) {
    const auto [label, unit] = label_and_unit_of(figure);
    table.rows.push_back({skill.empty() ? "(all)" : skill, label, unit(before), unit(after),
                          before && after ? unit.with_sign(*after - *before) : "-",
                          interval ? unit.with_sign(interval->low) : "-",
                          interval ? unit.with_sign(interval->high) : "-",
                          is_significant ? "changed" : ""});
  }
  print_table(std::move(table));
}

}  // namespace fracas::replay
