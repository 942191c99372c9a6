// A small pack, and a scene of it that a test arranges by hand.
#pragma once

#include <string>
#include <vector>

#include "client/view/frame_context.hpp"

namespace fracas::view {

// The view is 320 x 160 and the cells are 16 px. The tileset's first tile has a red, a green, a
// blue and a yellow quarter, clockwise from the top left; its second is white, its third black, and
// its fourth shows the white and the black for half a second each.
struct StudioPlan {
  std::string rules;  // lines of `[rules]`
  std::string motion = "walk = { speed = 4, jumps = 2, jump_speed = 10 }";
  int columns = 100;
  int rows = 10;
  std::string layers;  // of a Tiled map
  std::string tables;  // more of the pack
  std::string script;
};

// A tile layer whose cells are `first` and then `rest`.
[[nodiscard]] std::string tile_layer(const StudioPlan& plan, const std::string& attributes,
                                     std::vector<std::uint32_t> first, std::uint32_t rest = 0);

inline constexpr PlayerId ann{1};
inline constexpr PlayerId bob{2};

// Ann plays, and stands at (160, 80). Bob is listed, but is not in the scene.
class Studio {
 public:
  explicit Studio(const StudioPlan& plan = {});

  KindId kind(std::string_view name) const;
  SkillId skill(std::string_view name) const;
  Party party(PlayerId player) const;
  Party party(std::string_view kind_name) const;

  EntityState& hero() { return scene.entities.front(); }
  EntityState& place(std::string_view kind_name, Point at);

  // The frame that many ticks on, in which these outcomes show. It lasts until the next.
  FrameContext shoot(Outcomes outcomes = {}, double ticks = 1);

  SharedPack pack;
  PackArt art;
  Scene scene;
  std::vector<Standing> standings;
  Viewer viewer;
  Animator animator;
};

}  // namespace fracas::view
