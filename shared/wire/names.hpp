// Names and chat from strangers, made into text that can be seen and that hides nothing.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace fracas {

// Both give NFC with nothing invisible and single spaces, cut to their limits between characters.
// A name is never empty; a line is when it has nothing to show.
[[nodiscard]] std::string visible_name(std::string_view wish);
[[nodiscard]] std::string visible_line(std::string_view text);

// The same for two visible names that differ only in case, width, spacing or look-alike letters.
[[nodiscard]] std::string name_key(std::string_view name);

// The visible name, with a number after it if `is_taken` says so of its key.
[[nodiscard]] std::string distinct_name(std::string_view wish,
                                        const std::function<bool(const std::string&)>& is_taken);

}  // namespace fracas
