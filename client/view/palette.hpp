// The game's colours. Those of players and teams differ in lightness and along blue to yellow, so
// that none relies on red against green.
#pragma once

#include <SFML/Graphics/Color.hpp>

#include "shared/base/ids.hpp"

namespace fracas {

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
// The team's colour, or with no team the player's own.
[[nodiscard]] sf::Color player_colour(PlayerId player, Team team);

// `opacity` and `share` run from 0 to 1.
[[nodiscard]] sf::Color faded(sf::Color colour, float opacity);
[[nodiscard]] sf::Color mixed(sf::Color from, sf::Color to, float share);
// Light enough to read on a dark panel or inside a dark outline.
[[nodiscard]] sf::Color legible(sf::Color colour);

}  // namespace fracas
