#include "client/view/texture_cache.hpp"

#include <cstring>

#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"

namespace fracas::view {
namespace {

// A larger piece is drawn from its image's own texture, at the cost of a draw call.
constexpr int largest_atlas_piece = 1000;
constexpr int max_halvings = 4;

// Smooth scaling reads two texels across, so it skips some of an image that shrinks further.
int halvings_for(float source_width, float width) {
  int halvings = 0;
  while (halvings < max_halvings && source_width > 2.05F * width) {
    source_width /= 2;
    ++halvings;
  }
  return halvings;
}

Bitmap premultiplied_bitmap(const proto::Image& image) {
  const std::string rgba = unpack_image(image);
  const char* next = rgba.data();
  return {sf::Vector2i(sf::Vector2u(image.width(), image.height())), [&](int /*x*/, int /*y*/) {
            Texel texel{};
            std::memcpy(texel.data(), next, texel.size());
            next += texel.size();
            return premultiplied(texel);
          }};
}

}  // namespace

TextureCache::TextureCache(const Pack& pack, Atlas& atlas)
    : pack_(pack), atlas_(atlas), sources_(static_cast<std::size_t>(pack.message->images_size())) {}

Patch TextureCache::patch_of(const Piece& piece, float width, Finish finish) {
  if (piece.empty()) return {};
  const Cut cut{piece, halvings_for(static_cast<float>(piece.area.width), width), finish};
  if (const auto known = cuts_.find(cut); known != cuts_.end()) return known->second;
  if (const auto patch = cut_into_atlas(cut)) return cuts_[cut] = *patch;
  if (finish == Finish::silhouette) return {};
  // Half a texel inside, since here the piece has neighbours.
  return {&texture_of(piece), grown(sf::FloatRect(piece.area), -0.5F)};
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
  for (const int part : {area.left, area.top, area.width, area.height, cut.halvings}) {
    hash = hash * 8191 + static_cast<std::size_t>(part);
  }
  return hash * 2 + index_of(cut.finish);
}

const Bitmap& TextureCache::bitmap_of(const Piece& piece) {
  Bitmap& bitmap = sources_[piece.image].bitmap;
  if (bitmap.empty()) {
    bitmap = premultiplied_bitmap(pack_.message->images(static_cast<int>(piece.image)));
  }
  return bitmap;
}

std::optional<Patch> TextureCache::cut_into_atlas(const Cut& cut) {
  const sf::IntRect& area = cut.piece.area;
  if (texels_to_cut_ <= 0 || std::max(area.width, area.height) > largest_atlas_piece) {
    return std::nullopt;
  }
  Bitmap bitmap = cropped(bitmap_of(cut.piece), area);
  for (int i = 0; i < cut.halvings; ++i) bitmap = halved(bitmap);
  if (cut.finish == Finish::silhouette) bitmap = silhouette_of(bitmap);
  const auto patch = atlas_.add(Atlas::Section::art, bitmap);
  texels_to_cut_ = patch ? texels_to_cut_ - area.width * area.height : 0;
  return patch;
}

}  // namespace fracas::view
