#include "shared/pack/terrain.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace fracas {

Terrain::Terrain(Vec cell_size, Cell first, std::int32_t columns, std::vector<Ground> ground)
    : cell_size_(cell_size), ground_(std::move(ground)) {
  assert(columns > 0 && std::ssize(ground_) % columns == 0);
  const auto rows = static_cast<std::int32_t>(std::ssize(ground_) / columns);
  cells_ = {first, {first.column + columns - 1, first.row + rows - 1}};
}

Box Terrain::bounds() const {
  const Box first = box_of(cells_.first);
  const Box last = box_of(cells_.last);
  return {first.left, first.top, last.right, last.bottom};
}

Ground Terrain::at(Cell cell) const {
  const Ground ground = stored_at(cell);
  return ground == Ground::unhookable ? Ground::solid : ground;
}

Ground Terrain::stored_at(Cell cell) const {
  const auto [first, last] = cells_;
  if (cell.column < first.column || cell.column > last.column || cell.row < first.row ||
      cell.row > last.row) {
    return Ground::open;
  }
  const std::int32_t columns = last.column - first.column + 1;
  const std::int32_t index = (cell.row - first.row) * columns + cell.column - first.column;
  return ground_[static_cast<std::size_t>(index)];
}

Cell Terrain::cell_at(Vec point) const {
  return {floor_divide(point.x, cell_size_.x), floor_divide(point.y, cell_size_.y)};
}

Box Terrain::box_of(Cell cell) const {
  const Vec corner{cell_size_.x * cell.column, cell_size_.y * cell.row};
  return {corner.x, corner.y, corner.x + cell_size_.x, corner.y + cell_size_.y};
}

CellRange Terrain::cells_under(Box box) const {
  const Cell first = cell_at({box.left, box.top});
  const Cell last = cell_at({box.right - hair, box.bottom - hair});
  return {{std::max(first.column, cells_.first.column), std::max(first.row, cells_.first.row)},
          {std::min(last.column, cells_.last.column), std::min(last.row, cells_.last.row)}};
}

bool Terrain::touches(Box box, Ground ground) const {
  bool found = false;
  for_each_cell(cells_under(box), [&](Cell cell) { found = found || at(cell) == ground; });
  return found;
}

bool Terrain::has_room_for(Box box) const {
  return contains(bounds(), box) && !touches(box, Ground::solid);
}

std::optional<TimeOfImpact> first_wall(const Terrain& terrain, const Shape& shape, Vec motion) {
  std::optional<TimeOfImpact> first;
  for_each_cell(terrain.cells_under(swept(shape.bounds(), motion)), [&](Cell cell) {
    if (terrain.at(cell) != Ground::solid) return;
    const std::optional<TimeOfImpact> entry = sweep(shape, motion, rectangle(terrain.box_of(cell)));
    if (entry && (!first || *entry < *first)) first = entry;
  });
  return first;
}

}  // namespace fracas
