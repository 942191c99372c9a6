#include "client/view/frame_context.hpp"

#include "client/view/palette.hpp"

namespace fracas::view {

sf::FloatRect FrameContext::figure_of(const AnimatedEntity& entity) const {
  const KindId kind = entity.state->kind;
  const Box hitbox = pack[kind].hitbox.bounds();
  const Point half = art[kind].sprite.frame_size * 0.5;
  const double top = std::min(to_pixels(hitbox.top), (to_pixels(hitbox.top) - 2 * half.y) / 3);
  const double side = std::max(size_of(hitbox).x / 2, half.x * 0.6);
  return {viewport.to_screen(entity.at + Point{-side, top}),
          spot_of(Point{2 * side, to_pixels(hitbox.bottom) - top} * viewport.scale)};
}

sf::Color colour_of(const FrameContext& frame, const Party& party) {
  if (party.player != PlayerId::none) {
    const Standing* standing = frame.standing_of(party.player);
    return player_colour(party.player, standing ? standing->team : Team::none);
  }
  return party.kind == KindId::none ? palette::paper : frame.art[party.kind].colour;
}

sf::Color colour_of(const FrameContext& frame, const EntityState& state) {
  if (state.player != PlayerId::none) return player_colour(state.player, state.team);
  return state.team == Team::none ? frame.art[state.kind].colour : team_colour(state.team);
}

}  // namespace fracas::view
