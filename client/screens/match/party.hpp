// The party: all built-in modes in turn, which the menus offer as if it were one more.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/catalogue/catalogue.hpp"

namespace fracas::screens {

inline constexpr std::string_view party_name = "party";
// So that no one mode takes up the evening.
inline constexpr int party_match_minutes = 3;

// The built-in modes, and then the party. Empty if none is installed.
[[nodiscard]] std::vector<BuiltInPack> modes_on_offer();
// As the server's setting, in a new order each time.
[[nodiscard]] std::string party_playlist();

}  // namespace fracas::screens
