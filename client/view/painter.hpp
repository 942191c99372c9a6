// All that a frame is drawn with. Every place and length here is in pixels of the target.
#pragma once

#include <array>

#include "client/view/lettering.hpp"
#include "client/view/symbols.hpp"
#include "client/view/texture_cache.hpp"

namespace fracas::view {

class Painter {
 public:
  explicit Painter(const Pack& pack) : textures_(pack, atlas_) {}
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;

  void begin(Spot size);
  Canvas& canvas() { return canvas_; }
  TextureCache& textures() { return textures_; }

  void piece(const Piece& piece, const Corners& corners, sf::Color colour = sf::Color::White,
             Finish finish = Finish::colours);
  void symbol(Symbol symbol, const Corners& corners, sf::Color colour, Blend blend = Blend::paint);
  void symbol(Symbol symbol, Spot centre, float size, sf::Color colour, Blend blend = Blend::paint);
  void fill(const sf::FloatRect& area, sf::Color colour);
  void line(Spot from, Spot to, float width, sf::Color colour);
  // Its edge alone, on the inside.
  void frame(const sf::FloatRect& area, float width, sf::Color colour);
  void rounded(const sf::FloatRect& area, float radius, sf::Color colour);
  // What the HUD is written on.
  void panel(const sf::FloatRect& area, float radius, float opacity = 1);
  // A dark pill, filled from the left by `share`.
  void gauge(const sf::FloatRect& area, float share, sf::Color colour);

  // As `Lettering` sets it. Returns the width.
  float text(std::string_view text, Spot at, const TextStyle& style, TextRange part = {});
  float width_of(std::string_view text, const TextStyle& style, TextRange part = {}) {
    return lettering_.width_of(text, style, part);
  }
  std::vector<TextRange> lines_of(std::string_view text, const TextStyle& style, std::size_t most) {
    return lettering_.lines_of(text, style, most);
  }

  // A key of the keyboard with its name on it. `at` is the middle of its left edge. Returns the
  // width.
  float key(std::string_view name, Spot at, float height, float opacity = 1);
  float key_width(std::string_view name, float height);

 private:
  // Symbols are painted at 8, 16 and so on up to 256 pixels.
  static constexpr std::size_t symbol_sizes = 6;

  const Patch& patch_of(Symbol symbol, float size);

  Atlas atlas_;
  Canvas canvas_;
  TextureCache textures_;
  Lettering lettering_{atlas_, Alpha::premultiplied};
  std::array<std::array<Patch, symbol_sizes>, symbol_count> symbols_{};
};

}  // namespace fracas::view
