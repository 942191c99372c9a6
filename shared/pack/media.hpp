// A pack's images, sounds and tile layers, unpacked for drawing and playing. They take only parts
// of a pack that `load_pack` accepted, and so can't fail.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fracas {

namespace proto {
class Image;
class Layer;
class Sound;
}  // namespace proto

// The top bits of a tile number in a cell or a decoration. Flip diagonally first.
inline constexpr std::uint32_t flipped_sideways = 1U << 31U;
inline constexpr std::uint32_t flipped_upside_down = 1U << 30U;
inline constexpr std::uint32_t flipped_diagonally = 1U << 29U;
inline constexpr std::uint32_t tile_flips =
    flipped_sideways | flipped_upside_down | flipped_diagonally;

// Four bytes for each of its width x height pixels.
[[nodiscard]] std::string unpack_image(const proto::Image& image);
[[nodiscard]] std::vector<std::int16_t> unpack_sound(const proto::Sound& sound);
// A tile number for each of the layout's columns x rows cells; none for another sort of layer.
[[nodiscard]] std::vector<std::uint32_t> unpack_cells(const proto::Layer& layer);

}  // namespace fracas
