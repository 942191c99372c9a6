#include "client/view/pack_images.hpp"

#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"

namespace fracas {

std::optional<sf::Image> pack_image(const Pack& pack, std::string_view name) {
  const auto& images = pack.message->images();
  const auto found = std::ranges::find(images, name, &proto::Image::name);
  if (found == images.end()) return std::nullopt;
  const std::string rgba = unpack_image(*found);
  std::optional<sf::Image> image(std::in_place);
  image->create(found->width(), found->height(), reinterpret_cast<const sf::Uint8*>(rgba.data()));
  return image;
}

}  // namespace fracas
