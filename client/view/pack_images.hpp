// A pack's images, unpacked.
#pragma once

#include <optional>
#include <string_view>

#include <SFML/Graphics/Image.hpp>

#include "shared/pack/pack.hpp"

namespace fracas {

// Ready for `sf::Texture::loadFromImage`; nothing if the pack has no such image. It needs no
// display.
[[nodiscard]] std::optional<sf::Image> pack_image(const Pack& pack, std::string_view name);

}  // namespace fracas
