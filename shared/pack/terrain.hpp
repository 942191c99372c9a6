// The grid of a map, and what each cell does to those who meet it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/geometry/shape.hpp"

namespace fracas {

// Platforms, crumbling ones too, are solid from above only, so none can trap anybody.
// `unhookable` is only ever stored: a terrain calls it solid, and knows it by `is_unhookable`.
enum class Ground : std::uint8_t { open, solid, platform, spikes, crumble, unhookable };

struct Cell {
  std::int32_t column = 0;
  std::int32_t row = 0;

  constexpr auto operator<=>(const Cell&) const = default;
};

// From `first` to `last`, both included.
struct CellRange {
  Cell first;
  Cell last;
};

template <typename Visitor>
void for_each_cell(CellRange range, Visitor visit) {
  for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
    for (std::int32_t column = range.first.column; column <= range.last.column; ++column) {
      visit(Cell{column, row});
    }
  }
}

class Terrain {
 public:
  Terrain() = default;
  // `ground` runs row by row from `first`.
  Terrain(Vec cell_size, Cell first, std::int32_t columns, std::vector<Ground> ground);

  Vec cell_size() const { return cell_size_; }
  CellRange cells() const { return cells_; }
  Box bounds() const;

  // Open outside the map.
  Ground at(Cell cell) const;
  bool is_unhookable(Cell cell) const { return stored_at(cell) == Ground::unhookable; }
  Cell cell_at(Vec point) const;
  Box box_of(Cell cell) const;
  // The cells of the map that a box overlaps; `last` is before `first` if there are none.
  CellRange cells_under(Box box) const;
  // Whether a box overlaps a cell of that ground.
  bool touches(Box box, Ground ground) const;
  // Whether a box lies inside the map and clear of walls.
  bool has_room_for(Box box) const;

 private:
  Ground stored_at(Cell cell) const;

  Vec cell_size_ = pixels(1, 1);
  CellRange cells_{{0, 0}, {-1, -1}};
  std::vector<Ground> ground_;
};

// When a moving shape first meets a solid cell.
[[nodiscard]] std::optional<TimeOfImpact> first_wall(const Terrain& terrain, const Shape& shape,
                                                     Vec motion);

}  // namespace fracas
