#include "shared/log/table.hpp"

#include <numeric>

#include "proto/events.pb.h"

namespace fracas::logfile {
namespace {

// It wraps, so that no values in a file can overflow it.
Fixed moved_on(Fixed position, Fixed velocity, Ticks elapsed) {
  return {
      static_cast<std::int32_t>(position.units + std::int64_t{velocity.units} * elapsed.count())};
}

template <typename Visit>
void for_each_bit(std::uint32_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<std::size_t>(std::countr_zero(mask)));
}

}  // namespace

EntityState extrapolated(const EntityState& row, Ticks elapsed) {
  EntityState later = row;
  later.position = {moved_on(row.position.x, row.velocity.x, elapsed),
                    moved_on(row.position.y, row.velocity.y, elapsed)};
  return later;
}

void TableWriter::add_columns(std::span<const std::uint32_t> row,
                              std::span<const std::uint32_t> expected) {
  std::uint32_t mask = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column] == expected[column]) continue;
    mask |= 1U << column;
    differences_[column].push_back(static_cast<std::int32_t>(row[column] - expected[column]));
  }
  masks_.push_back(mask);
}

void TableWriter::end_tick() {
  counts_.push_back(static_cast<std::uint32_t>(masks_.size() - counted_));
  counted_ = masks_.size();
}

void TableWriter::move_into(proto::logfile::Rows& rows) {
  while (!counts_.empty() && counts_.back() == 0) counts_.pop_back();
  rows.mutable_counts()->Add(counts_.begin(), counts_.end());
  rows.mutable_masks()->Add(masks_.begin(), masks_.end());
  for (auto& column : differences_) {
    rows.mutable_differences()->Add(column.begin(), column.end());
    column.clear();
  }
  counts_.clear();
  masks_.clear();
  counted_ = 0;
}

Result<TableReader> TableReader::open(const proto::logfile::Rows& rows) {
  TableReader reader;
  reader.counts_ = {rows.counts().data(), static_cast<std::size_t>(rows.counts_size())};
  reader.masks_ = {rows.masks().data(), static_cast<std::size_t>(rows.masks_size())};
  if (std::ranges::any_of(reader.counts_, [](std::size_t count) { return count > max_rows; })) {
    return fail("a tick has more than {} rows", max_rows);
  }

  std::array<std::size_t, max_columns> sizes{};
  for (const std::uint32_t mask : reader.masks_) {
    for_each_bit(mask, [&](std::size_t column) { ++sizes[column]; });
  }
  const auto sum = [](const auto& list) {
    return std::accumulate(list.begin(), list.end(), std::size_t{0});
  };
  if (sum(reader.counts_) != reader.masks_.size() ||
      std::cmp_not_equal(sum(sizes), rows.differences_size())) {
    return fail("the parts of a table differ in length");
  }

  const std::int32_t* start = rows.differences().data();
  for (std::size_t column = 0; column < max_columns; ++column) {
    reader.differences_[column] = start;
    start += sizes[column];
  }
  return reader;
}

std::size_t TableReader::next_count() {
  if (counts_.empty()) return 0;
  const std::size_t count = counts_.front();
  counts_ = counts_.subspan(1);
  return count;
}

std::uint32_t TableReader::key_difference() const {
  return (masks_.front() & 1U) != 0 ? static_cast<std::uint32_t>(*differences_[0]) : 0;
}

void TableReader::add_differences(std::span<std::uint32_t> columns) {
  for_each_bit(masks_.front(), [&](std::size_t column) {
    // A later release may have added columns.
    if (column >= columns.size()) return;
    columns[column] += static_cast<std::uint32_t>(*differences_[column]++);
  });
  masks_ = masks_.subspan(1);
}

}  // namespace fracas::logfile
