// A pack's images and the client's own, cut into pieces and moved to the graphics card as they are
// first drawn.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "client/view/atlas.hpp"
#include "client/view/pack_art.hpp"

namespace fracas::view {

enum class Finish { colours, silhouette };

class TextureCache {
 public:
  TextureCache(const Pack& pack, Atlas& atlas) : pack_(pack), atlas_(atlas) {}

  // The piece at a size that suits drawing it `width` pixels wide.
  [[nodiscard]] Patch patch_of(const Piece& piece, float width, Finish finish = Finish::colours);
  // The piece's silhouette, spread by `share` of its width on all sides.
  struct Rim {
    Patch patch;
    Spot growth;  // how many times the piece's size it is
  };
  [[nodiscard]] Rim rim_of(const Piece& piece, float width, double share);
  // The piece's whole image as a texture of its own, which repeats.
  [[nodiscard]] const sf::Texture& texture_of(const Piece& piece);

 private:
  struct Source {
    Bitmap bitmap;
    std::unique_ptr<sf::Texture> texture;
  };
  struct Cut {
    Piece piece;
    int halvings = 0;
    Finish finish = Finish::colours;
    int spread = 0;  // of a silhouette, in texels after the halvings

    bool operator==(const Cut&) const = default;
  };
  struct CutHash {
    std::size_t operator()(const Cut& cut) const;
  };

  const Bitmap& bitmap_of(const Piece& piece);
  std::optional<Patch> patch_in_atlas(const Cut& cut);
  std::optional<Patch> cut_into_atlas(const Cut& cut);

  const Pack& pack_;
  Atlas& atlas_;
  std::unordered_map<std::size_t, Source> sources_;  // by image
  std::unordered_map<Cut, Patch, CutHash> cuts_;     // those in the atlas, which bounds them
  // Cutting takes time, so a pack gets only so much of it; none once the atlas is full.
  std::int64_t texels_to_cut_ = 64 << 20;
};

}  // namespace fracas::view
