#include "shared/record/difference.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "proto/world.pb.h"
#include "shared/base/overloaded.hpp"

namespace fracas {
namespace {

using Values = std::span<const std::int64_t>;
using ColumnsByName = std::map<std::string_view, Values>;

ColumnsByName columns_by_name(const proto::Table& table) {
  ColumnsByName columns;
  for (const proto::Column& column : table.columns()) {
    columns[column.field()] = {column.values().data(),
                               static_cast<std::size_t>(column.values_size())};
  }
  return columns;
}

std::optional<std::int64_t> cell_of(const ColumnsByName& columns, std::string_view field,
                                    std::size_t row) {
  const auto found = columns.find(field);
  if (found == columns.end() || row >= found->second.size()) return std::nullopt;
  return found->second[row];
}

// The first row in which the tables differ, and the first field that does so there. A field that
// only one of them has is passed over, as when they are of different rules.
std::optional<std::pair<std::size_t, std::string>> first_cell(const proto::Table& left,
                                                              const proto::Table& right) {
  std::optional<std::pair<std::size_t, std::string>> first;
  if (left.size() != right.size()) first = {std::min(left.size(), right.size()), "id"};
  const ColumnsByName others = columns_by_name(right);
  for (const proto::Column& column : left.columns()) {
    const auto other = others.find(column.field());
    if (other == others.end()) continue;
    const auto [here, there] = std::ranges::mismatch(column.values(), other->second);
    if (here == column.values().end() || there == other->second.end()) continue;
    const auto row = static_cast<std::size_t>(there - other->second.begin());
    if (!first || row < first->first) first = {row, column.field()};
  }
  return first;
}

std::optional<Difference> compare_tables(const proto::Table& left, const proto::Table& right,
                                         const Pack& pack) {
  const auto cell = first_cell(left, right);
  if (!cell) return std::nullopt;
  const auto& [row, field] = *cell;
  const ColumnsByName lefts = columns_by_name(left);
  const ColumnsByName rights = columns_by_name(right);
  const auto left_value = cell_of(lefts, field, row);
  const auto right_value = cell_of(rights, field, row);

  Difference difference{.table = left.name(),
                        .field = field,
                        .left = left_value.value_or(0),
                        .right = right_value.value_or(0)};
  bool on_left = true;
  if (field == "id") {
    // Ids rise, so the lower of the two is the one that the other side lacks.
    on_left = left_value && right_value ? left_value < right_value : left.size() > right.size();
    difference.field = "presence";
    difference.left = on_left ? "present" : "absent";
    difference.right = on_left ? "absent" : "present";
  }
  const ColumnsByName& owner = on_left ? lefts : rights;
  difference.row = cell_of(owner, "id", row).value_or(static_cast<std::int64_t>(row));
  const auto entity = cell_of(owner, left.name() == "entities" ? "id" : "character", row);
  difference.entity = static_cast<EntityId>(entity.value_or(0));
  const auto kind = static_cast<std::size_t>(cell_of(owner, "kind", row).value_or(-1));
  if (kind < pack.kinds.size()) difference.name = pack.kinds[kind].name;
  return difference;
}

std::string label_of(const proto::World& world, EntityId entity) {
  const auto found = std::ranges::find(world.labels(), number_of(entity), &proto::Label::entity);
  return found == world.labels().end() ? "" : found->name();
}

std::optional<Difference> compare_all_tables(const proto::World& left, const proto::World& right,
                                             const Pack& pack) {
  // What happened to an entity says more than the counters that follow from it.
  std::map<std::pair<bool, std::string_view>, std::array<const proto::Table*, 2>> pairs;
  for (std::size_t side = 0; const proto::World* world : {&left, &right}) {
    for (const proto::Table& table : world->tables()) {
      pairs[{table.name() != "entities", table.name()}][side] = &table;
    }
    ++side;
  }
  for (const auto& [name, tables] : pairs) {
    if (!tables[0] || !tables[1]) continue;
    if (auto difference = compare_tables(*tables[0], *tables[1], pack)) return difference;
  }
  return std::nullopt;
}

std::optional<Difference> compare_labels(const proto::World& left, const proto::World& right) {
  const auto [here, there] = std::ranges::mismatch(
      left.labels(), right.labels(), [](const proto::Label& a, const proto::Label& b) {
        return a.entity() == b.entity() && a.name() == b.name();
      });
  const bool left_ended = here == left.labels().end();
  const bool right_ended = there == right.labels().end();
  if (left_ended && right_ended) return std::nullopt;
  const bool on_left = right_ended || (!left_ended && here->entity() < there->entity());
  const EntityId entity{on_left ? here->entity() : there->entity()};
  return Difference{.table = "entities",
                    .row = number_of(entity),
                    .entity = entity,
                    .field = "name",
                    .left = label_of(left, entity),
                    .right = label_of(right, entity)};
}

void add_row(proto::Table& table, std::span<const NamedValue> fields) {
  for (int column = 0; const NamedValue& field : fields) {
    if (table.size() == 0) table.add_columns()->set_field(field.name);
    table.mutable_columns(column++)->add_values(field.value);
  }
  table.set_size(table.size() + 1);
}

// The history as one table, with each mark's position in full.
proto::Table history_table(const proto::World& world) {
  proto::Table table;
  table.set_name("history");
  for (std::int64_t age = world.history_size() - 1; const proto::Trace& trace : world.history()) {
    std::array<NamedValue, 5> mark{{{"character", 0},
                                    {"age", age--},
                                    {"position.x", 0},
                                    {"position.y", 0},
                                    {"stride", trace.stride()}}};
    for (int at = 0; at < std::min({trace.ids_size(), trace.x_size(), trace.y_size()}); ++at) {
      mark[0].value += trace.ids(at);
      mark[2].value += trace.x(at);
      mark[3].value += trace.y(at);
      add_row(table, mark);
    }
  }
  return table;
}

std::vector<NamedValue> fields_of(const logfile::PlayerRow& row) {
  return {{"id", number_of(row.id)},
          {"character", number_of(row.character)},
          {"score", row.score},
          {"defeats", row.defeats},
          {"falls", row.falls},
          {"team", number_of(row.team)},
          {"bot", row.bot},
          {"best_time", row.best_time},
          {"objective.zone", number_of(row.objective)}};
}

std::vector<NamedValue> fields_of(const logfile::CrumbleRow& row) {
  return {{"cell.column", row.column}, {"cell.row", row.row}, {"falls_at", row.falls_at.number}};
}

std::vector<NamedValue> fields_of(const logfile::MatchRow& row) {
  return {{"map", number_of(row.map)},
          {"verdict", number_of(row.verdict)},
          {"ended_at", row.ended_at.number},
          {"winner", number_of(row.winner)},
          {"winning_team", number_of(row.winning_team)},
          {"team_scores.1", row.team_scores[0]},
          {"team_scores.2", row.team_scores[1]},
          {"team_scores.3", row.team_scores[2]},
          {"team_scores.4", row.team_scores[3]},
          {"waves_begun", row.waves_begun},
          {"view_top", row.view_top.units},
          {"options.score_limit", row.score_limit},
          {"options.time_limit", row.time_limit.number},
          {"open_doors", row.open_doors}};
}

std::vector<NamedValue> fields_of(const logfile::VariableRow& row) {
  return {{"entity", number_of(row.entity)}, {"team", number_of(row.team)}, {"value", row.value}};
}

}  // namespace

std::optional<Difference> first_difference(const proto::World& left, const proto::World& right,
                                           const Pack& pack) {
  auto difference = compare_all_tables(left, right, pack);
  if (!difference) difference = compare_labels(left, right);
  if (!difference) difference = compare_tables(history_table(left), history_table(right), pack);
  if (!difference) return std::nullopt;
  difference->tick = {left.tick()};
  for (const proto::World* world : {&right, &left}) {
    if (auto label = label_of(*world, difference->entity); !label.empty()) {
      difference->name = std::move(label);
    }
  }
  return difference;
}

std::optional<OutcomeDifference> first_difference(const Outcomes& left, const Outcomes& right) {
  const auto [here, there] = std::ranges::mismatch(left, right);
  OutcomeDifference difference;
  if (here != left.end()) difference.left = *here;
  if (there != right.end()) difference.right = *there;
  if (!difference.left && !difference.right) return std::nullopt;
  difference.tick = difference.left ? here->tick : there->tick;
  return difference;
}

proto::World as_tables(const logfile::View& view, const logfile::Texts& texts) {
  proto::World world;
  world.set_tick(view.status.tick.number);
  const auto add_table = [&](const char* name, const auto& rows) {
    proto::Table& table = *world.add_tables();
    table.set_name(name);
    for (const auto& row : rows) add_row(table, fields_of(row));
  };
  add_table("entities", view.entities);
  add_table("players", view.scores);
  add_table("crumbles", view.crumbles);
  add_table("variables", view.variables);
  add_table("match", std::span{&view.status, 1});
  for (const EntityState& entity : view.entities) {
    if (entity.name == TextId::empty) continue;
    proto::Label& label = *world.add_labels();
    label.set_entity(number_of(entity.id));
    label.set_name(texts[entity.name]);
  }
  return world;
}

std::vector<NamedValue> fields_of(const EntityState& state) {
  std::vector<NamedValue> fields;
  const Overloaded add{
      [&](const char* name, auto field) { fields.push_back({name, field_value(field)}); },
      [](const char* /*name*/, TextId /*label*/) {},
      [&](const char* /*name*/, EntityFlags flags) {
        fields.push_back({"facing", state.is(EntityFlags::faces_left) ? -1 : 1});
        for (std::size_t bit = 1; bit < entity_flag_names.size(); ++bit) {
          fields.push_back({entity_flag_names[bit], number_of(flags) >> bit & 1});
        }
      }};
  for_each_field(state, [&](const char* name, auto field, auto /*coding*/) { add(name, field); });
  return fields;
}

bool is_length(std::string_view field) {
  return field.starts_with("position.") || field.starts_with("velocity.") ||
         field.starts_with("anchor.") || field.starts_with("at.") || field == "view_top" ||
         field == "next_stair_y" || field == "stride";
}

}  // namespace fracas
