// How large a pack may be. The compiler and the check of a received pack share these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fracas {

inline constexpr std::size_t max_pack_bytes = 32 << 20;  // as it travels
// Images, sounds and the cells of maps together.
inline constexpr std::size_t max_unpacked_bytes = 512 << 20;
// Messages and list entries together, which bounds the memory that a parsed pack takes.
inline constexpr std::size_t max_pack_records = 500'000;
// Of any one list: kinds, maps, images, waves, the frames of an animation, layers and so on.
inline constexpr int max_list_length = 1024;
inline constexpr std::size_t max_pack_name_bytes = 64;
inline constexpr std::size_t max_pack_text_bytes = 512;

inline constexpr std::uint32_t max_image_side = 4096;
inline constexpr std::size_t max_sound_samples = 4 << 20;
inline constexpr std::uint32_t min_sample_rate = 4'000;
inline constexpr std::uint32_t max_sample_rate = 192'000;

inline constexpr std::int64_t max_map_cells = 16 << 20;
inline constexpr std::int64_t max_map_reach = 500'000;  // px from the origin, each way
// The smallest keeps the count of cells under a hitbox low.
inline constexpr std::uint32_t min_cell_side = 4;
inline constexpr std::uint32_t max_cell_side = 512;
inline constexpr std::uint32_t max_cells_per_tile = 8;  // along each side
inline constexpr int max_map_objects = 32'768;
inline constexpr int max_map_zones = 256;
inline constexpr int max_map_doors = 32;
inline constexpr int max_readouts = 8;
inline constexpr std::size_t max_script_bytes = 64 << 10;
inline constexpr std::size_t max_variable_name_bytes = 32;
inline constexpr int max_map_tiles = 65'536;  // different ones
// These bound the search for walls: under one of a map's objects, and under all of them.
inline constexpr std::int64_t max_cells_under_object = 4096;
inline constexpr std::int64_t max_cells_under_objects = 4 << 20;
// The same for what can appear in one tick: a wave's spawns, a shot's projectiles, a kind's drops.
inline constexpr std::int64_t max_cells_under_burst = 1 << 20;
inline constexpr std::int64_t max_wave_spawns = 65'536;  // the counts of its spawns together
inline constexpr float max_parallax = 100;
inline constexpr std::uint32_t max_frame_milliseconds = 1'000'000;  // of an animated tile

}  // namespace fracas
