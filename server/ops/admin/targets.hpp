// Whom and how long an operator means.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/room/room.hpp"
#include "shared/base/clock_text.hpp"

namespace fracas {

// Tables show this much of an identity, and it is enough to name a player by.
inline constexpr std::size_t short_identity_length = 16;
inline constexpr std::chrono::years longest_timed_ban{100};

struct Person {
  std::string room;
  Occupant occupant;
  std::optional<WallTime> left;  // nothing while they have a place
};

// The entry that goes by that name, or by that start of an identity, and then the same user's other
// windows. Those who have a place come before those who have left. It fails rather than choose
// between two users, and it never suggests another name, which would be an innocent's.
[[nodiscard]] Result<std::vector<Person>> find_user(std::span<const Person> people,
                                                    std::string_view subject);

[[nodiscard]] bool goes_by(std::string_view name, std::string_view identity,
                           std::string_view subject);

// A whole number with s, m, h, d or w after it.
[[nodiscard]] std::optional<std::chrono::seconds> parse_span(std::string_view text);

}  // namespace fracas
