// The game's colours. Those of players and teams differ in lightness and along blue to yellow, so
// that none relies on red against green.
#pragma once

#include <SFML/Graphics/Color.hpp>

#include "shared/base/appearance.hpp"

namespace fracas {

struct Standing;

namespace palette {
inline const sf::Color ink{0x1d, 0x17, 0x2e};  // outlines, and the bars around the world
inline const sf::Color panel{0x1d, 0x17, 0x2e, 0xc8};
inline const sf::Color paper{0xff, 0xf8, 0xe8};  // text
inline const sf::Color muted{0xb9, 0xb2, 0xd0};
inline const sf::Color gold{0xff, 0xcf, 0x40};  // what is one's own, or chosen
inline const sf::Color harm{0xff, 0x55, 0x62};
inline const sf::Color heal{0x6f, 0xe3, 0xe8};
inline const sf::Color slow{0xb8, 0xa4, 0xff};
}  // namespace palette

[[nodiscard]] sf::Color team_colour(Team team);
// The team's colour; with no team the chosen one, or else one that goes by the player's number.
[[nodiscard]] sf::Color player_colour(PlayerId player, Team team, Dye dye = Dye::any);
[[nodiscard]] sf::Color player_colour(const Standing& standing);
// Around a character of that colour: pale, and of its hue, so that it tells the team too.
[[nodiscard]] sf::Color rim_colour(sf::Color coat);

// `opacity` and `share` run from 0 to 1.
[[nodiscard]] sf::Color faded(sf::Color colour, float opacity);
[[nodiscard]] sf::Color mixed(sf::Color from, sf::Color to, float share);
// Light enough to read on a dark panel or inside a dark outline.
[[nodiscard]] sf::Color legible(sf::Color colour);

}  // namespace fracas
