// How a player has chosen to look. The simulation reads none of it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fracas {

// Logs and messages hold the numbers of these three, so a new one goes last.
enum class Species : std::uint8_t { fox };
inline constexpr auto species_names = std::to_array<std::string_view>({"fox"});

enum class Dye : std::uint8_t { any };
inline constexpr auto dye_names = std::to_array<std::string_view>({"any"});

enum class Hat : std::uint8_t { none };
inline constexpr auto hat_names = std::to_array<std::string_view>({"none"});

struct Appearance {
  Species species{};
  Dye dye{};
  Hat hat{};

  bool operator==(const Appearance&) const = default;
};

}  // namespace fracas
