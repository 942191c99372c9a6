// Whom and how long an operator means.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/room/room.hpp"

namespace fracas {

// Tables show this much of an identity, and it is enough to name a player by.
inline constexpr std::size_t short_identity_length = 16;
inline constexpr std::chrono::years longest_timed_ban{100};

struct Present {
  std::string room;
  Occupant occupant;
};

// By name, or by the start of an identity. It fails rather than choose between two.
[[nodiscard]] Result<Present> find_present(std::span<const Present> people,
                                           std::string_view subject);

[[nodiscard]] bool goes_by(std::string_view name, std::string_view identity,
                           std::string_view subject);
[[nodiscard]] bool is_identity(std::string_view text);

// A whole number with s, m, h, d or w after it.
[[nodiscard]] std::optional<std::chrono::seconds> parse_span(std::string_view text);

}  // namespace fracas
