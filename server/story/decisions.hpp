// A script's decisions as named values, for sentences and for a scenario's inputs.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "server/story/fields.hpp"

namespace fracas::replay {

// In the order of `decide::Arguments`, and empty after the last. "kind", "skill" and "banner" go by
// their names in the pack, and "x" and "y" are lengths.
using ArgumentNames = std::array<std::string_view, decide::Arguments{}.size()>;
[[nodiscard]] const ArgumentNames& argument_names(std::size_t verb);
[[nodiscard]] decide::Arguments default_arguments(std::size_t verb);

// Its variable, and the arguments that don't have their defaults. Nothing for a decision that can
// do nothing, because of what it names.
[[nodiscard]] std::optional<Fields> fields_of(const Decision& decision, const Pack& pack);

}  // namespace fracas::replay
