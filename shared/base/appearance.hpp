// How a player has chosen to look, and what they can show above their head. The simulation reads
// none of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "shared/base/ids.hpp"

namespace fracas {

// Logs and messages hold the numbers of these four, so a new one goes last.
enum class Species : std::uint8_t { fox, cat, rabbit, bear, frog, owl, axolotl, robot };
inline constexpr auto species_names = std::to_array<std::string_view>(
    {"fox", "cat", "rabbit", "bear", "frog", "owl", "axolotl", "robot"});

// With `any`, the colour goes by the player's number.
enum class Dye : std::uint8_t {
  any,
  blue,
  orange,
  white,
  purple,
  yellow,
  sky,
  pink,
  teal,
  red,
  lilac,
  lime,
  slate,
};
inline constexpr auto dye_names =
    std::to_array<std::string_view>({"any", "blue", "orange", "white", "purple", "yellow", "sky",
                                     "pink", "teal", "red", "lilac", "lime", "slate"});

enum class Hat : std::uint8_t {
  none,
  cap,
  bobble,
  topper,
  party,
  viking,
  pirate,
  straw,
  chef,
  flower,
};
inline constexpr auto hat_names = std::to_array<std::string_view>(
    {"none", "cap", "bobble", "topper", "party", "viking", "pirate", "straw", "chef", "flower"});

// Clockwise from the top of the wheel.
enum class Emote : std::uint8_t { none, laugh, love, yes, cool, cry, angry, puzzled, alarm };
inline constexpr std::size_t emote_count = 8;  // without `none`

struct Appearance {
  Species species{};
  Dye dye{};
  Hat hat{};

  bool operator==(const Appearance&) const = default;
};

// Bots that come one after another differ in species and in hat.
constexpr Appearance appearance_of_bot(PlayerId bot) {
  const std::size_t number = index_of(bot);
  return {.species = static_cast<Species>(number * 3 % species_names.size()),
          .hat = static_cast<Hat>(number * 7 % hat_names.size())};
}

// As messages and logs hold it: a byte for each part, the species lowest.
constexpr std::uint32_t code_of(Appearance appearance) {
  return static_cast<std::uint32_t>(appearance.species) |
         static_cast<std::uint32_t>(appearance.dye) << 8U |
         static_cast<std::uint32_t>(appearance.hat) << 16U;
}

// Any number is safe in these two. What only a later release knows gets its default.
constexpr Appearance appearance_from(std::uint32_t code) {
  const auto byte = [code](unsigned shift, std::size_t count) {
    const std::uint32_t value = code >> shift & 0xffU;
    return value < count ? value : 0;
  };
  return {static_cast<Species>(byte(0, species_names.size())),
          static_cast<Dye>(byte(8, dye_names.size())),
          static_cast<Hat>(byte(16, hat_names.size()))};
}

constexpr Emote emote_from(std::uint32_t code) {
  return code <= emote_count ? static_cast<Emote>(code) : Emote::none;
}

}  // namespace fracas
