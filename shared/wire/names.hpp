// Names and chat from strangers, made into text that can be seen and that hides nothing.
#pragma once

#include <string>
#include <string_view>

namespace fracas {

// Both give NFC with nothing invisible and single spaces, cut to their limits between characters.
// A name is never empty; a line is when it has nothing to show.
[[nodiscard]] std::string visible_name(std::string_view wanted);
[[nodiscard]] std::string visible_line(std::string_view text);

// Such as "Ada (2)", with the visible name cut to leave room for the number.
[[nodiscard]] std::string numbered_name(const std::string& name, int number);

}  // namespace fracas
