#include "shared/sim/keyframe.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "proto/world.pb.h"
#include "shared/base/wrapping.hpp"
#include "shared/sim/soundness.hpp"
#include "shared/sim/world.hpp"

namespace fracas {
namespace {

template <typename Records>
void write_table(const Records& records, proto::Table& table) {
  table.set_size(static_cast<std::uint32_t>(records.size()));
  for (const auto& record : records) {
    int index = 0;
    for_each_field(record, [&](const char* name, auto field) {
      if (index == table.columns_size()) table.add_columns()->set_field(name);
      table.mutable_columns(index++)->add_values(field_value(field));
    });
  }
}

template <typename Record>
void read_columns(const proto::Table& table, std::span<Record> records) {
  std::vector<const proto::Column*> columns;  // in the order of the fields; null for a missing one
  const Record blank;
  for_each_field(blank, [&](const char* name, auto) {
    const auto found = std::ranges::find(table.columns(), name, &proto::Column::field);
    columns.push_back(found == table.columns().end() ? nullptr : &*found);
  });
  for (int row = 0; Record & record : records) {
    auto column = columns.begin();
    for_each_field(record, [&](const char*, auto& field) {
      if (const proto::Column* values = *column++) set_field(field, values->values(row));
    });
    ++row;
  }
}

template <typename Records>
Result<> read_table(const proto::Table& table, Records& records) {
  const auto is_whole = [&](const proto::Column& column) {
    return std::cmp_equal(column.values_size(), table.size());
  };
  if (table.size() > max_entities * 4 || !std::ranges::all_of(table.columns(), is_whole)) {
    return fail("the keyframe's table of {} is malformed", table.name());
  }
  if constexpr (requires { records.resize(1); }) records.resize(table.size());
  if (records.size() != table.size()) return fail("the keyframe needs one {}", table.name());
  read_columns(table, std::span{records});
  return {};
}

void write_trace(const Trace& trace, proto::Trace& message) {
  message.set_stride(trace.stride().units);
  Trace::Mark last;
  for (const Trace::Mark& mark : trace.marks()) {
    message.add_ids(number_of(mark.entity) - number_of(last.entity));
    message.add_x((mark.position.x - last.position.x).units);
    message.add_y((mark.position.y - last.position.y).units);
    last = mark;
  }
}

Result<Trace> read_trace(const proto::Trace& message) {
  if (message.x_size() != message.ids_size() || message.y_size() != message.ids_size()) {
    return fail("the keyframe's history is malformed");
  }
  std::vector<Trace::Mark> marks;
  Trace::Mark last;
  for (int i = 0; i < message.ids_size(); ++i) {
    last = {EntityId{number_of(last.entity) + message.ids(i)},
            {{wrapping_sum(last.position.x.units, message.x(i))},
             {wrapping_sum(last.position.y.units, message.y(i))}}};
    marks.push_back(last);
  }
  return Trace{std::move(marks), Fixed{message.stride()}};
}

}  // namespace

proto::World to_keyframe(const World& world) {
  proto::World keyframe;
  keyframe.set_tick(world.tick.number);
  for_each_table(world, [&](const char* name, const auto& records) {
    proto::Table& table = *keyframe.add_tables();
    table.set_name(name);
    write_table(records, table);
  });
  for (const Label& label : world.labels) {
    proto::Label& message = *keyframe.add_labels();
    message.set_entity(number_of(label.entity));
    message.set_name(label.name);
  }
  for (const Trace& trace : world.history) write_trace(trace, *keyframe.add_history());
  keyframe.mutable_variable_names()->Add(world.variable_names.begin(), world.variable_names.end());
  return keyframe;
}

Result<World> from_keyframe(const proto::World& keyframe, const Pack& pack) {
  World world{.tick = {keyframe.tick()}};
  Result<> read;
  for_each_table(world, [&](const char* name, auto&& records) {
    const auto table = std::ranges::find(keyframe.tables(), name, &proto::Table::name);
    if (read && table != keyframe.tables().end()) read = read_table(*table, records);
  });
  if (!read) return fail(read.error());
  for (const proto::Label& label : keyframe.labels()) {
    world.labels.push_back({EntityId{label.entity()}, label.name()});
  }
  for (const proto::Trace& message : keyframe.history()) {
    Result<Trace> trace = read_trace(message);
    if (!trace) return fail(trace.error());
    world.history.push_back(std::move(*trace));
  }
  world.variable_names.assign(keyframe.variable_names().begin(), keyframe.variable_names().end());
  return check_soundness(world, pack).map([&] { return std::move(world); });
}

}  // namespace fracas
