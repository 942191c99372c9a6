// The characters that players choose: which of the client's own sheets show one, and where. It
// needs no display.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

#include "client/view/pack_art.hpp"

namespace fracas {

// Of a portrait.
enum class Pose { idle, cheer };

namespace view {

// What figure_measures.hpp is made of. Lengths are in pixels of the world.
namespace measures {
// The frames of a sheet.
struct Grid {
  Point size;
  double centre = 0;  // below the character's origin
  int density = 1;
};
// Where a pose has the centre of a hat's frame.
struct Head {
  Point hat;
  double stretch = 1;
  double radians = 0;
};
// A built-in pack's sheet that shows the fox with no costume.
struct PlainFox {
  std::string_view digest;  // of its pixels
  Fitting fitting;          // for a frame that is 1 high
};
}  // namespace measures

// A frame of a sheet, on the screen.
struct Cutout {
  const Sheet* sheet = nullptr;
  Placement placement;
};

// A body, and then a hat. With no hat, its sheet is empty.
using Figure = std::array<Cutout, 2>;

// Nothing unless the sheet is one of the plain foxes, so that every other sprite stays as it is.
[[nodiscard]] std::optional<Fitting> fitting_for(const Pack& pack, const Sheet& sheet);

// In place of the plain fox at that placement.
[[nodiscard]] Figure figure_of(const Appearance& appearance, const Fitting& fitting,
                               const Placement& fox);
// As large as fits, with its soles on the area's bottom edge and room for any hat.
[[nodiscard]] Figure portrait_of(const sf::FloatRect& area, const Appearance& appearance,
                                 sf::Color colour, Pose pose);
// An emote's picture, in a square of that size. For `none` it is the bubble that goes behind one.
[[nodiscard]] Cutout cutout_of(Emote emote, Spot centre, float size);

// Pieces of the client's own sheets have their images numbered from here.
inline constexpr std::size_t first_own_image = std::size_t{1} << 20U;
[[nodiscard]] const std::filesystem::path& file_of_own_image(std::size_t image);

}  // namespace view
}  // namespace fracas
