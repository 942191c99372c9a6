#include "client/view/name_places.hpp"

namespace fracas::view {
namespace {

// SFML's own test allows for negative sizes, and is too slow for every pair of a crowd.
bool touch(const sf::FloatRect& a, const sf::FloatRect& b) {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
         b.top < a.top + a.height;
}

}  // namespace

std::vector<std::optional<Spot>> place_names(std::span<const Named> characters) {
  std::vector<std::optional<Spot>> places;
  places.reserve(characters.size());
  std::vector<sf::FloatRect> taken;
  for (const Named& own : characters) {
    const Spot middle = centre_of(own.figure);
    const auto in_front = characters.first(places.size());
    std::optional<Spot>& place = places.emplace_back();
    if (std::ranges::any_of(in_front,
                            [&](const Named& other) { return other.figure.contains(middle); })) {
      continue;
    }
    for (const float side : {-1.F, 1.F}) {
      const Spot at = middle + Spot(0, side * (own.figure.height + own.tag.y) / 2);
      const sf::FloatRect tag = area_around(at, own.tag);
      // Its ends may reach over a neighbour, but its middle says whose it is. Under the feet, it
      // must also be well clear of the next head.
      const sf::FloatRect heart =
          area_around(at, {own.figure.width / 2, own.tag.y * (side < 0 ? 1.F : 3.F)});
      const auto misleads = [&](const Named& other) {
        const bool is_behind = &other > &own && own.figure.contains(centre_of(other.figure));
        return &other != &own && !is_behind && touch(heart, other.figure);
      };
      if (std::ranges::any_of(characters, misleads) ||
          std::ranges::any_of(taken, [&](const auto& other) { return touch(tag, other); })) {
        continue;
      }
      place = at;
      taken.push_back(tag);
      break;
    }
  }
  return places;
}

}  // namespace fracas::view
