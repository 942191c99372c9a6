// The measures of the characters' sheets. `./run art` writes this file from
// client/art/characters.py.
#pragma once

#include <array>

#include "client/view/figure.hpp"

// clang-format off
namespace fracas::view::measures {

inline constexpr Grid body{{64, 56}, -9, 2};
inline constexpr Grid portrait{{64, 56}, -9, 8};
inline constexpr Grid hat{{44, 30}, -23, 2};
inline constexpr Grid portrait_hat{{44, 30}, -23, 8};
inline constexpr Grid emote{{48, 48}, 0, 4};
inline constexpr auto heads = std::to_array<Head>({
    {{0, -23}, 1, 0},
    {{0, -22.3}, 0.98, 0},
    {{0, -21.25}, 0.95, 0},
    {{0, -23}, 1, 0},
    {{5.017, -25.9}, 1.03, 0.1396},
    {{4.847, -23.59}, 0.995, 0.1396},
    {{4.847, -23.59}, 0.995, 0.1396},
    {{5.017, -25.9}, 1.03, 0.1396},
    {{4.847, -23.59}, 0.995, 0.1396},
    {{4.847, -23.59}, 0.995, 0.1396},
    {{3.264, -25.31}, 1.07, 0.08727},
    {{-2.49, -24.61}, 1.02, -0.06981},
    {{-7.243, -20.37}, 0.92, -0.2269},
});
inline constexpr auto portrait_heads = std::to_array<Head>({
    {{0, -23}, 1, 0},
    {{-4.479, -25.98}, 1.05, -0.1222},
});
inline constexpr auto hat_lifts = std::to_array<double>({
    0,
    -0.5,
    0,
    0,
    3.6,
    0.6,
    -1.6,
    0.8,
});
inline constexpr auto plain_foxes = std::to_array<PlainFox>({
    {"284374e8663029fbc95804b0dbd35d600cd3d4bb4c6b2f968b9065ae617b4d1b", {{0, 0}, 0.01667}},
    {"7c6941ba675f9eb4ccfa64d0d2eba844eada5a1527877c6296ac2eca27e9b7d8", {{0.03125, 0.1437}, 0.02187}},
});

}  // namespace fracas::view::measures
// clang-format on
