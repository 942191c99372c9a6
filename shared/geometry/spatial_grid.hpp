// The broad phase: a uniform grid whose cost follows the number of boxes, not the size of the map.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/geometry/shape.hpp"

namespace fracas {

// `overlap` as 1 or 0, with no branch to mispredict in a loop over many scattered boxes.
constexpr std::uint64_t overlap_bit(Box a, Box b) {
  const auto below = [](Fixed low, Fixed high) { return std::uint64_t{low.units < high.units}; };
  return below(a.left, b.right) & below(b.left, a.right) & below(a.top, b.bottom) &
         below(b.top, a.bottom);
}

class SpatialGrid {
 public:
  struct Item {
    Box box;
    std::uint32_t index = 0;  // the caller's name for it
  };

  // Cells are 2^cell_bits units wide: 16 is 109 px, and 18 suits queries the size of a screen.
  SpatialGrid() = default;
  explicit SpatialGrid(int cell_bits) : cell_bits_(cell_bits) {}

  // Replaces the contents, reusing the memory.
  void rebuild(std::span<const Item> items);

  // Calls `visit(index)` once for each box that overlaps `area`, in an order that depends only on
  // the items and the area.
  template <typename Visitor>
  void query(Box area, Visitor visit) const {
    for_each_candidate(area, [&](const Entry& entry, std::int32_t column, std::int32_t row) {
      // A box lies in several cells: only the one with the overlap's top left reports it.
      if (entry.column == column && entry.row == row && overlap(entry.item.box, area) &&
          cell_of(std::max(entry.item.box.left, area.left)) == column &&
          cell_of(std::max(entry.item.box.top, area.top)) == row) {
        visit(entry.item.index);
      }
    });
  }

  // Sets bit `index` of `words` for each box that overlaps `area`. Setting one twice does no harm,
  // so this needs no branch for a box, which makes it the faster way to ask about a large area.
  void mark(Box area, std::span<std::uint64_t> words) const {
    for_each_candidate(area, [&](const Entry& entry, std::int32_t, std::int32_t) {
      words[entry.item.index / 64] |= overlap_bit(entry.item.box, area) << (entry.item.index % 64);
    });
  }

 private:
  struct Entry {
    Item item;
    std::int32_t column = 0;
    std::int32_t row = 0;
  };
  struct Span {
    std::int32_t left, top, right, bottom;
  };

  std::int32_t cell_of(Fixed coordinate) const { return coordinate.units >> cell_bits_; }
  Span span_of(Box box) const {
    return {cell_of(box.left), cell_of(box.top), cell_of(box.right), cell_of(box.bottom)};
  }
  std::size_t bucket_of(std::int32_t column, std::int32_t row) const {
    return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * 0x9e3779b1U) &
           (starts_.size() - 2);
  }

  template <typename Visitor>
  void for_each_candidate(Box area, Visitor visit) const {
    if (entries_.empty()) return;
    const Span span = span_of(area);
    for (std::int32_t row = span.top; row <= span.bottom; ++row) {
      for (std::int32_t column = span.left; column <= span.right; ++column) {
        const std::size_t bucket = bucket_of(column, row);
        for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
          visit(entries_[i], column, row);
        }
      }
    }
  }

  int cell_bits_ = 16;
  std::vector<std::uint32_t> starts_;  // of each bucket in `entries_`, and the end of the last
  std::vector<Entry> entries_;
};

}  // namespace fracas
