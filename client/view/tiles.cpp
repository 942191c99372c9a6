#include "client/view/tiles.hpp"

#include "shared/pack/media.hpp"

namespace fracas::view {

std::uint32_t animated(const TileArt& tile, std::uint32_t number, double tick) {
  if (tile.animation.empty()) return number;
  const double loop = std::max(tile.animation.back().ends_at, 1.0);
  const double time = std::fmod(tick * 1000 / ticks_per_second, loop);
  const auto frame =
      std::ranges::upper_bound(tile.animation, time, {}, &TileArt::AnimationFrame::ends_at);
  return (frame == tile.animation.end() ? tile.animation.front() : *frame).tile;
}

Corners flipped(Corners corners, std::uint32_t number) {
  // Moving the corners undoes what is done to the image, so Tiled's order is reversed.
  auto& [top_left, top_right, bottom_right, bottom_left] = corners;
  if ((number & flipped_sideways) != 0) {
    std::swap(top_left, top_right);
    std::swap(bottom_left, bottom_right);
  }
  if ((number & flipped_upside_down) != 0) {
    std::swap(top_left, bottom_left);
    std::swap(top_right, bottom_right);
  }
  if ((number & flipped_diagonally) != 0) std::swap(top_right, bottom_left);
  return corners;
}

CrumblePose pose_of(const Crumble& crumble, const Rules& rules, double tick) {
  constexpr double drop_ticks = 18;
  constexpr double swell_ticks = 12;
  constexpr float trace = 0.16F;
  const double gone_for = tick - crumble.falls_at.number;
  if (gone_for < 0) {
    const double force = 0.03 + 0.05 * ramp(gone_for, -rules.crumble_after.count(), 0);
    return {.shift = Point{swing(tick + crumble.cell.column, 5), swing(tick, 7) / 2} * force};
  }
  const double regrow = rules.crumble_regrow.count();
  if (gone_for >= regrow - swell_ticks) {
    const float swell = ramp(gone_for, regrow - swell_ticks, regrow);
    return {.scale = std::lerp(0.7F, 1.F, swell), .opacity = std::lerp(trace, 1.F, swell)};
  }
  const float drop = ramp(gone_for, 0, drop_ticks);
  if (drop < 1)
    return {.shift = {0, 1.5 * drop * drop}, .scale = 1 - drop / 3, .opacity = 1 - drop};
  return {.scale = 0.7F, .opacity = trace};
}

}  // namespace fracas::view
