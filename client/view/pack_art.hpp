// How a pack's kinds and skills look and sound, with the names in its message resolved.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <SFML/Graphics/Color.hpp>

#include "client/view/plane.hpp"

namespace fracas::view {

// A part of one of the pack's images. With no area it draws nothing.
struct Piece {
  std::size_t image = 0;
  sf::IntRect area;

  bool operator==(const Piece&) const = default;
  bool empty() const { return area.width <= 0 || area.height <= 0; }
  Point size() const { return {static_cast<double>(area.width), static_cast<double>(area.height)}; }
};

// One animation. `proto/art.proto` explains this and the next.
struct Clip {
  std::vector<int> frames;
  int frame_time = 1;

  bool empty() const { return frames.empty(); }
  double length() const { return static_cast<double>(frames.size()) * frame_time; }
  // Both loop, and give frame 0 of an empty clip.
  int frame_number(std::size_t step) const { return empty() ? 0 : frames[step % frames.size()]; }
  int frame_at(double ticks) const {
    return frame_number(static_cast<std::size_t>(std::max(ticks, 0.0) / frame_time));
  }
};

struct Sheet {
  Piece image;
  Piece tinted;
  int columns = 1;
  int rows = 1;
  Point frame_size;  // in the world
  bool rotates = false;
  Clip idle;
  Clip run;
  Clip jump;
  Clip fall;
  Clip hurt;
  Clip giving_way;
  int hurt_time = 0;

  bool empty() const { return image.empty(); }
  // Of `image` or `tinted`.
  Piece frame_of(const Piece& whole, int frame) const;
};

// How one sprite is placed on the screen.
struct Placement {
  Spot centre;
  Spot scale{1, 1};  // pixels of the screen to one of the world; a negative one mirrors
  double radians = 0;
  int frame = 0;
  sf::Color tint = sf::Color::White;  // of the sheet's tinted part
  float opacity = 1;
};

// Where a chosen character stands in a frame of the pack's own, and how large.
struct Fitting {
  Point origin;
  double size = 1;
};

// A place among the pack's samples, if there is a sound.
using SampleId = std::optional<std::size_t>;

struct KindArt {
  Sheet sprite;
  sf::Color colour;
  Point carried_at;
  std::string title;  // of a boss
};

struct ZoneArt {
  Sheet sprite;
  std::optional<sf::Color> colour;
  SampleId sound;
  bool marked = false;
};

struct ReadoutArt {
  enum class Style { counter, time, stopwatch, countdown };

  std::string label;
  Style style = Style::counter;
};

struct BannerArt {
  std::string text;
  SampleId sound;
  bool minor = false;
};

struct SkillArt {
  Sheet held;
  Sheet flash;
  Piece icon;
  SampleId sound;
  sf::Color colour;
};

struct CommonSounds {
  SampleId jump, land, spawn, hit, defeat, collect, blast, wave, win, lose;
};

struct PackArt {
  std::string goal;
  std::vector<KindArt> kinds;
  std::vector<SkillArt> skills;
  std::vector<ZoneArt> zones;
  std::vector<ReadoutArt> readouts;
  std::vector<BannerArt> banners;
  CommonSounds sounds;
  std::map<std::string, Piece, std::less<>> images;
  // Effects are drawn this many times their usual size, to suit the pack's characters.
  double grain = 1;
  // Nothing where players keep the pack's own sprite.
  std::optional<Fitting> characters;

  const KindArt& operator[](KindId id) const { return kinds[index_of(id)]; }
  const SkillArt& operator[](SkillId id) const { return skills[index_of(id)]; }
  const ZoneArt& operator[](ZoneClassId id) const { return zones[index_of(id)]; }
  const ReadoutArt& operator[](ReadoutId id) const { return readouts[index_of(id)]; }
  // Empty if the pack has no such image.
  Piece image(std::string_view name) const;
};

[[nodiscard]] PackArt art_of(const Pack& pack);

// A pack stores ratios in thousandths.
constexpr double ratio_of(std::int32_t thousandths) { return thousandths / 1000.0; }

}  // namespace fracas::view
