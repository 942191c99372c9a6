// The shapes that the view draws without a pack's help, painted from formulas at any size.
#pragma once

#include "client/view/bitmap.hpp"

namespace fracas::view {

// All are white, to be tinted.
enum class Symbol {
  solid,
  disc,
  ring,
  glow,    // fades from the centre
  fade,    // from clear at the left to solid at the right
  streak,  // a comet's tail, with its head at the right
  ray,     // a beam's cross-section, fading up and down
  spark,
  // These have a dark outline.
  heart,
  star,
  pointer,  // points down
  crosshair,
};
inline constexpr std::size_t symbol_count = static_cast<std::size_t>(Symbol::crosshair) + 1;

[[nodiscard]] Bitmap paint_symbol(Symbol symbol, int side);

}  // namespace fracas::view
