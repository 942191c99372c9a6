#include "client/view/texture_cache.hpp"

#include <cstring>

#include <SFML/Graphics/Image.hpp>

#include "client/view/figure.hpp"
#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"

namespace fracas::view {
namespace {

// A larger piece is drawn from its image's own texture, at the cost of a draw call.
constexpr int largest_atlas_piece = 1000;
constexpr int max_halvings = 4;
constexpr double widest_rim = 8;  // in texels

// Smooth scaling reads two texels across, so it skips some of an image that shrinks further.
int halvings_for(float source_width, float width) {
  int halvings = 0;
  while (halvings < max_halvings && source_width > 2.05F * width) {
    source_width /= 2;
    ++halvings;
  }
  return halvings;
}

Bitmap premultiplied_bitmap(sf::Vector2u size, const void* rgba) {
  const auto* next = static_cast<const char*>(rgba);
  return {sf::Vector2i(size), [&](int /*x*/, int /*y*/) {
            Texel texel{};
            std::memcpy(texel.data(), next, texel.size());
            next += texel.size();
            return premultiplied(texel);
          }};
}

Bitmap load_bitmap(const Pack& pack, std::size_t number) {
  if (number < first_own_image) {
    const proto::Image& image = pack.message->images(static_cast<int>(number));
    return premultiplied_bitmap({image.width(), image.height()}, unpack_image(image).data());
  }
  sf::Image image;
  // If this fails, SFML says why.
  if (!image.loadFromFile(file_of_own_image(number).string())) return Bitmap({1, 1});
  return premultiplied_bitmap(image.getSize(), image.getPixelsPtr());
}

}  // namespace

Patch TextureCache::patch_of(const Piece& piece, float width, Finish finish) {
  if (piece.empty()) return {};
  const Cut cut{piece, halvings_for(static_cast<float>(piece.area.width), width), finish};
  if (const auto patch = patch_in_atlas(cut)) return *patch;
  if (finish == Finish::silhouette) return {};
  // Half a texel inside, since here the piece has neighbours.
  return {&texture_of(piece), grown(sf::FloatRect(piece.area), -0.5F)};
}

TextureCache::Rim TextureCache::rim_of(const Piece& piece, float width, double share) {
  const int halvings = halvings_for(static_cast<float>(piece.area.width), width);
  const double texels = std::ldexp(share * piece.area.width, -halvings);
  const int spread = static_cast<int>(std::clamp(std::round(texels), 1.0, widest_rim));
  const auto patch = patch_in_atlas({piece, halvings, Finish::silhouette, spread});
  if (!patch) return {};
  const auto growth = [&](float side) { return side / (side - 2 * static_cast<float>(spread)); };
  return {*patch, {growth(patch->area.width), growth(patch->area.height)}};
}

const sf::Texture& TextureCache::texture_of(const Piece& piece) {
  auto& texture = sources_[piece.image].texture;
  if (!texture) {
    const Bitmap& bitmap = bitmap_of(piece);
    texture = std::make_unique<sf::Texture>();
    make_texture(*texture, bitmap.size());
    upload(*texture, bitmap, {});
    texture->setRepeated(true);
  }
  return *texture;
}

std::size_t TextureCache::CutHash::operator()(const Cut& cut) const {
  std::size_t hash = cut.piece.image;
  const sf::IntRect& area = cut.piece.area;
  for (const int part : {area.left, area.top, area.width, area.height, cut.halvings, cut.spread}) {
    hash = hash * 8191 + static_cast<std::size_t>(part);
  }
  return hash * 2 + index_of(cut.finish);
}

const Bitmap& TextureCache::bitmap_of(const Piece& piece) {
  Bitmap& bitmap = sources_[piece.image].bitmap;
  if (bitmap.empty()) bitmap = load_bitmap(pack_, piece.image);
  return bitmap;
}

std::optional<Patch> TextureCache::patch_in_atlas(const Cut& cut) {
  if (const auto known = cuts_.find(cut); known != cuts_.end()) return known->second;
  const auto patch = cut_into_atlas(cut);
  if (patch) cuts_[cut] = *patch;
  return patch;
}

std::optional<Patch> TextureCache::cut_into_atlas(const Cut& cut) {
  const sf::IntRect& area = cut.piece.area;
  if (texels_to_cut_ <= 0 || std::max(area.width, area.height) > largest_atlas_piece) {
    return std::nullopt;
  }
  Bitmap bitmap = cropped(bitmap_of(cut.piece), area);
  for (int i = 0; i < cut.halvings; ++i) bitmap = halved(bitmap);
  if (cut.finish == Finish::silhouette) bitmap = silhouette_of(bitmap);
  if (cut.spread > 0) bitmap = dilated(bitmap, cut.spread);
  const auto patch = atlas_.add(Atlas::Section::art, bitmap);
  texels_to_cut_ = patch ? texels_to_cut_ - area.width * area.height : 0;
  return patch;
}

}  // namespace fracas::view
