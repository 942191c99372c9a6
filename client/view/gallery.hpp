// A pack's images, cut into pieces and moved to the graphics card as they are first drawn.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "client/view/atlas.hpp"

namespace fracas {

// A part of one of the pack's images. With no area it draws nothing.
struct Piece {
  std::size_t image = 0;
  sf::IntRect area;

  bool operator==(const Piece&) const = default;
  bool empty() const { return area.width <= 0 || area.height <= 0; }
  Spot size() const { return {static_cast<float>(area.width), static_cast<float>(area.height)}; }
};

enum class Finish { colours, silhouette };

class Gallery {
 public:
  Gallery(const Pack& pack, Atlas& atlas);

  // Empty if the pack has no such image.
  [[nodiscard]] Piece whole(std::string_view name) const;

  // The piece at a size that suits drawing it `width` pixels wide.
  [[nodiscard]] Patch patch_of(const Piece& piece, float width, Finish finish = Finish::colours);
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

    bool operator==(const Cut&) const = default;
  };
  struct CutHash {
    std::size_t operator()(const Cut& cut) const;
  };

  const Bitmap& bitmap_of(const Piece& piece);
  Patch make(const Cut& cut);

  const Pack& pack_;
  Atlas& atlas_;
  std::map<std::string, Piece, std::less<>> by_name_;
  std::vector<Source> sources_;
  std::unordered_map<Cut, Patch, CutHash> cuts_;
  bool atlas_full_ = false;
};

}  // namespace fracas
