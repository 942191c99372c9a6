#include "client/view/frame.hpp"

#include "client/view/palette.hpp"

namespace fracas::view {

sf::Color colour_of(const Frame& frame, const Party& party) {
  if (party.player != PlayerId::none) {
    const Standing* standing = frame.standing_of(party.player);
    return player_colour(party.player, standing ? standing->team : Team::none);
  }
  return party.kind == KindId::none ? palette::paper : frame.art[party.kind].colour;
}

sf::Color colour_of(const Frame& frame, const Figure& figure) {
  return figure.player == PlayerId::none ? frame.art[figure.kind].colour
                                         : player_colour(figure.player, figure.team);
}

}  // namespace fracas::view
