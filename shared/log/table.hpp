// The one coding that every track uses: rows as differences from what a reader can expect, stored
// column by column. `Rows` in `proto/events.proto` describes it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/log/entry.hpp"

namespace fracas::proto::logfile {
class Rows;
}

namespace fracas::logfile {

inline constexpr std::size_t max_columns = 32;
static_assert(entity_field_count <= max_columns);
inline constexpr std::size_t max_rows = 1 << 19;  // of one table at one tick

template <typename Row>
  requires std::has_unique_object_representations_v<Row>
using Columns = std::array<std::uint32_t, sizeof(Row) / sizeof(std::uint32_t)>;

template <typename Row>
Columns<Row> columns_of(const Row& row) {
  return std::bit_cast<Columns<Row>>(row);
}

// A row of a view as it will be `elapsed` later, if nothing happens to it.
template <typename Row>
Row extrapolated(const Row& row, Ticks /*elapsed*/) {
  return row;
}
[[nodiscard]] EntityState extrapolated(const EntityState& row, Ticks elapsed);

// One for each track.
template <typename Table>
struct Tables {
  Table inputs;
  Table reports;
  Table chat;
  Table status;
  Table entities;
  Table scores;
  Table crumbles;
  Table variables;

  std::array<Table*, 8> all() {
    return {&inputs, &reports, &chat, &status, &entities, &scores, &crumbles, &variables};
  }
};

class TableWriter {
 public:
  template <typename Row>
  void add(const Row& row, const Row& expected) {
    add_columns(columns_of(row), columns_of(expected));
  }
  void end_tick();
  std::size_t size() const { return masks_.size(); }

  // Leaves the table empty.
  void move_into(proto::logfile::Rows& rows);

 private:
  void add_columns(std::span<const std::uint32_t> row, std::span<const std::uint32_t> expected);

  std::vector<std::uint32_t> counts_;
  std::size_t counted_ = 0;
  std::vector<std::uint32_t> masks_;
  std::array<std::vector<std::int32_t>, max_columns> differences_;
};

// It points into the message that it was opened on.
class TableReader {
 public:
  // What it accepts can be read to its end.
  [[nodiscard]] static Result<TableReader> open(const proto::logfile::Rows& rows);

  // How many rows the next tick has. Each must then be read.
  std::size_t next_count();

  template <typename Row>
  Row next(const Row& expected) {
    Columns<Row> columns = columns_of(expected);
    add_differences(columns);
    return std::bit_cast<Row>(columns);
  }

  // Of the next row, without reading it.
  std::uint32_t key_difference() const;
  bool changes_only_key() const { return masks_.front() <= 1; }

 private:
  void add_differences(std::span<std::uint32_t> columns);

  std::span<const std::uint32_t> counts_;
  std::span<const std::uint32_t> masks_;
  std::array<const std::int32_t*, max_columns> differences_{};
};

}  // namespace fracas::logfile
