// PNG, JPEG, GIF and BMP files, which may be a stranger's, measured and decoded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"

namespace fracas {

// Each is a pass over the whole image, and may take only ten bytes. Encoders write about ten.
inline constexpr int max_jpeg_scans = 256;

struct ImageSize {
  std::int32_t width = 0;
  std::int32_t height = 0;

  // Once it is decoded.
  std::size_t bytes() const { return 4 * static_cast<std::size_t>(width * height); }
};

// From the header alone. `file` is for the messages.
[[nodiscard]] Result<ImageSize> size_of_image(std::string_view bytes,
                                              const std::filesystem::path& file);

// As RGBA. Pixels of the colour `clear`, 0xRRGGBB, become transparent.
[[nodiscard]] Result<std::string> decode_pixels(std::string_view bytes,
                                                const std::filesystem::path& file,
                                                std::optional<std::uint32_t> clear);

}  // namespace fracas
