#include "client/view/pack_images.hpp"

#include "proto/pack.pb.h"
#include "shared/base/compress.hpp"

namespace fracas {

std::optional<sf::Image> pack_image(const Pack& pack, std::string_view name) {
  const auto& images = pack.message->images();
  const auto found = std::ranges::find(images, name, &proto::Image::name);
  if (found == images.end()) return std::nullopt;
  const std::size_t size = std::size_t{found->width()} * found->height() * 4;
  const auto rgba = decompress(found->rgba(), size);
  if (!rgba || rgba->size() != size) return std::nullopt;
  std::optional<sf::Image> image(std::in_place);
  image->create(found->width(), found->height(), reinterpret_cast<const sf::Uint8*>(rgba->data()));
  return image;
}

}  // namespace fracas
