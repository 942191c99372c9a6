// A small picture of a map that is much larger than the view.
#pragma once

#include <SFML/Graphics/Texture.hpp>

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

[[nodiscard]] bool needs_minimap(const Pack& pack, const Map& map);

// At most 512 texels a side, each the mean colour of the ground that it stands for.
[[nodiscard]] Bitmap chart_of(const Terrain& terrain);

class Minimap {
 public:
  explicit Minimap(const Terrain& terrain);

  // Returns the height that it took.
  float draw(Painter& painter, const FrameContext& frame, Spot bottom_right) const;

 private:
  sf::Texture chart_;
};

}  // namespace fracas::view
