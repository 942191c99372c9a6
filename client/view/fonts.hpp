// The installed fonts, found through fontconfig, and which of them draws a character.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace fracas {

// The game's bold sans-serif, then the fonts that add glyphs to it, best first. It needs no
// display.
class FontChain {
 public:
  FontChain();

  // Empty on a machine with no fonts. The first face of each file is the one meant.
  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
  // The best of `files` for the code points of one character: it has all of them or at least the
  // first, and is in colour if the character is an emoji.
  [[nodiscard]] std::optional<std::size_t> font_for(std::u32string_view character) const;

 private:
  struct Coverage;
  std::vector<std::filesystem::path> files_;
  std::shared_ptr<const Coverage> coverage_;
};

}  // namespace fracas
