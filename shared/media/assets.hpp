// An image or a sound as a pack holds it, from the bytes of its file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "proto/art.pb.h"
#include "shared/base/result.hpp"
#include "shared/media/sound_file.hpp"

namespace fracas {

// As all that a pack holds is compressed.
[[nodiscard]] std::string compress_for_pack(std::string_view bytes);

// Both leave the name empty, and `file` is for the messages. Pixels of the colour `clear`,
// 0xRRGGBB, become transparent.
[[nodiscard]] Result<proto::Image> image_from(std::string_view bytes,
                                              const std::filesystem::path& file,
                                              std::optional<std::uint32_t> clear = {});
[[nodiscard]] proto::Sound sound_from(std::string_view bytes, const MonoSound& decoded);

}  // namespace fracas
