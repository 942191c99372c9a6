// Bytes as a link that survives a chat, and that shows when it has not.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/result.hpp"

namespace fracas {

// With all that a chat may put around a link.
inline constexpr std::size_t longest_pasted_link = 4096;

[[nodiscard]] std::string link_around(const std::string& payload);
// These two find the link among any other text, in either letter case.
[[nodiscard]] bool has_link(std::string_view text);
[[nodiscard]] Result<std::string> payload_of_link(std::string_view text);

}  // namespace fracas
