// SHA-256, which names packs and keys.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace fracas {

using Digest = std::array<std::uint8_t, 32>;

[[nodiscard]] Digest sha256(std::string_view bytes);
[[nodiscard]] std::string to_hex(const Digest& digest);

}  // namespace fracas
