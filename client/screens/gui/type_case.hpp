// The fonts of the menus. Dear ImGui draws from a fixed atlas, and all of Chinese in four sizes
// would not fit one; so this one holds what has been asked for, and is rebuilt when that grows.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <imgui.h>

#include "client/view/fonts.hpp"

namespace fracas::screens {

enum class Type { small, body, heading, title };

// Beyond Latin, in each size. Past it the atlas starts again from what is on the screen.
inline constexpr std::size_t max_extra_glyphs = 2048;

class TypeCase {
 public:
  explicit TypeCase(ImFontAtlas& atlas) : atlas_(atlas) {}

  // The font to draw that text in. Glyphs that it lacks come with the next `rebuild`.
  ImFont* font_for(Type type, std::string_view text);

  bool lacks_glyphs() const { return !gained_.empty(); }
  // Between frames only.
  void rebuild(float scale);

 private:
  static constexpr std::array<float, 4> heights{16, 20, 30, 48};

  void add_font(std::size_t type, float scale);
  void add_file(std::size_t file, float height, std::vector<ImWchar> ranges, bool merge);
  void report_gains();

  ImFontAtlas& atlas_;
  FontChain chain_;
  std::map<std::size_t, std::string> files_;  // empty for one that ImGui can't read
  std::vector<std::vector<ImWchar>> ranges_;  // the atlas points into these
  std::array<std::set<ImWchar>, heights.size()> extra_;
  std::vector<std::pair<Type, ImWchar>> gained_;
};

}  // namespace fracas::screens
