#include "client/view/frame_context.hpp"

#include "client/view/palette.hpp"

namespace fracas::view {

sf::Color colour_of(const FrameContext& frame, const Party& party) {
  if (party.player != PlayerId::none) {
    const Standing* standing = frame.standing_of(party.player);
    return standing ? player_colour(*standing) : player_colour(party.player, Team::none);
  }
  return party.kind == KindId::none ? palette::paper : frame.art[party.kind].colour;
}

sf::Color colour_of(const FrameContext& frame, const EntityState& state) {
  if (state.player != PlayerId::none) {
    const Standing* standing = frame.standing_of(state.player);
    return player_colour(state.player, state.team, standing ? standing->appearance.dye : Dye::any);
  }
  return state.team == Team::none ? frame.art[state.kind].colour : team_colour(state.team);
}

}  // namespace fracas::view
