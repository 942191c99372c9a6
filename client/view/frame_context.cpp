#include "client/view/frame_context.hpp"

#include "client/view/palette.hpp"

namespace fracas::view {

sf::Color colour_of(const FrameContext& frame, const Party& party) {
  if (party.player != PlayerId::none) {
    const Standing* standing = frame.standing_of(party.player);
    return player_colour(party.player, standing ? standing->team : Team::none);
  }
  return party.kind == KindId::none ? palette::paper : frame.art[party.kind].colour;
}

sf::Color colour_of(const FrameContext& frame, const EntityState& state) {
  return state.player == PlayerId::none ? frame.art[state.kind].colour
                                        : player_colour(state.player, state.team);
}

}  // namespace fracas::view
