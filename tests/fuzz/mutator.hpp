// Changes to an input that keep enough of its form to get past the first checks.
#pragma once

#include <cstdint>
#include <string>

#include "tests/fuzz/targets/targets.hpp"

namespace fracas::fuzz {

[[nodiscard]] std::string mutated(std::string input, Form form, std::uint64_t seed);

}  // namespace fracas::fuzz
