// Where other machines can reach this one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fracas::screens {

// A few, as a friend would type them, IPv4 first. It asks the kernel and sends nothing.
[[nodiscard]] std::vector<std::string> own_addresses(std::uint16_t port);

}  // namespace fracas::screens
