// The texts that were shaped lately, since most of them are drawn again in the next frame.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "client/view/typeface.hpp"

namespace fracas::view {

// A stranger's text may have any length, and marks that take no room. The rest is left out.
inline constexpr std::size_t longest_shaped_text = 2048;
// In bytes of text. Past this, only what the last frame used is kept.
inline constexpr std::size_t shape_cache_capacity = 32'768;

class ShapeCache {
 public:
  explicit ShapeCache(Typeface& typeface) : typeface_(typeface) {}

  // It lasts until the next frame begins.
  const ShapedText& shape(std::string_view text);
  void begin_frame();

  std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    ShapedText shaped;
    std::uint64_t used_in = 0;
  };
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  Typeface& typeface_;
  std::unordered_map<std::string, Entry, Hash, std::equal_to<>> entries_;
  std::size_t bytes_ = 0;
  std::uint64_t frame_ = 0;
};

}  // namespace fracas::view
