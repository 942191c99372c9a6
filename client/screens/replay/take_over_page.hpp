// Watching a log runs no script, but playing on from it does. So that of a stranger needs a yes.
#pragma once

#include <optional>

#include "shared/pack/pack.hpp"

namespace fracas::screens {

// Whether it has a script that is not, byte for byte, that of a built-in pack.
[[nodiscard]] bool has_foreign_script(const Pack& pack);

// Nothing until there is an answer.
[[nodiscard]] std::optional<bool> ask_to_run_script();

}  // namespace fracas::screens
