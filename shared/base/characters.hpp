// Characters as a reader counts them: a letter with its marks is one, and so is a joined emoji.
#pragma once

#include <string_view>
#include <vector>

namespace fracas {

// The parts of `text`, in order. A byte that is not UTF-8 is a character by itself.
[[nodiscard]] std::vector<std::string_view> characters_of(std::string_view text);

}  // namespace fracas
