#include "shared/wire/sketch.hpp"

#include <algorithm>

#include "proto/wire.pb.h"
#include "shared/base/ids.hpp"

namespace fracas {
namespace {

constexpr std::size_t bits_per_cell = 2;
constexpr std::size_t cells_per_byte = 8 / bits_per_cell;

}  // namespace

void write_sketch(const Terrain& terrain, proto::Sketch& message) {
  const auto [first, last] = terrain.cells();
  const int stride =
      std::max({last.column - first.column, last.row - first.row, 0}) / longest_sketch_side + 1;
  std::string& bytes = *message.mutable_cells();
  std::size_t count = 0;
  for (int row = first.row; row <= last.row; row += stride) {
    message.set_rows(message.rows() + 1);
    for (int column = first.column; column <= last.column; column += stride, ++count) {
      const Ground ground = terrain.at({column, row});
      const std::size_t code = index_of(ground == Ground::crumble ? Ground::platform : ground);
      bytes.resize(count / cells_per_byte + 1);
      bytes.back() = static_cast<char>(static_cast<unsigned char>(bytes.back()) |
                                       code << (count % cells_per_byte * bits_per_cell));
    }
  }
  message.set_columns(static_cast<std::uint32_t>(count / std::max(message.rows(), 1U)));
}

Sketch read_sketch(const proto::Sketch& message) {
  const std::size_t count = std::size_t{message.columns()} * message.rows();
  if (std::max(message.columns(), message.rows()) > longest_sketch_side ||
      count > message.cells().size() * cells_per_byte) {
    return {};
  }
  Sketch sketch{message.columns()};
  for (std::size_t cell = 0; cell < count; ++cell) {
    const auto byte = static_cast<unsigned char>(message.cells()[cell / cells_per_byte]);
    sketch.cells.push_back(
        static_cast<Ground>(byte >> (cell % cells_per_byte * bits_per_cell) & 3));
  }
  return sketch;
}

}  // namespace fracas
