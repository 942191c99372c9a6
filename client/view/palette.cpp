#include "client/view/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "client/scene/scene.hpp"

namespace fracas {
namespace {

// In the order of `Dye`. The teams take the first four.
constexpr std::array<std::uint32_t, dye_names.size() - 1> coat_colours{
    0x3d8bffff, 0xff8a1fff, 0xf4f1e8ff, 0x7a3fb8ff, 0xffe14dff, 0x7fdcffff,
    0xff9ecbff, 0x12a58aff, 0xc9472bff, 0xb8a4ffff, 0xc4f0a0ff, 0x6b7391ff};

std::size_t place_of(Team team) { return (index_of(team) - 1) % max_teams; }

std::uint8_t channel_between(std::uint8_t from, std::uint8_t to, float share) {
  return static_cast<std::uint8_t>(std::lround(
      std::lerp(static_cast<float>(from), static_cast<float>(to), std::clamp(share, 0.F, 1.F))));
}

}  // namespace

sf::Color team_colour(Team team) { return sf::Color(coat_colours[place_of(team)]); }

sf::Color player_colour(PlayerId player, Team team, Dye dye) {
  if (team != Team::none) return team_colour(team);
  const std::size_t number = dye == Dye::any ? index_of(player) : index_of(dye);
  return sf::Color(coat_colours[(number - 1) % coat_colours.size()]);
}

sf::Color player_colour(const Standing& standing) {
  return player_colour(standing.player, standing.team, standing.appearance.dye);
}

sf::Color rim_colour(sf::Color coat) { return mixed(coat, sf::Color::White, 0.65F); }

sf::Color faded(sf::Color colour, float opacity) {
  colour.a = channel_between(0, colour.a, opacity);
  return colour;
}

sf::Color mixed(sf::Color from, sf::Color to, float share) {
  return {channel_between(from.r, to.r, share), channel_between(from.g, to.g, share),
          channel_between(from.b, to.b, share), channel_between(from.a, to.a, share)};
}

sf::Color legible(sf::Color colour) { return mixed(colour, sf::Color::White, 0.4F); }

}  // namespace fracas
